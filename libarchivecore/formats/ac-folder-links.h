/* Symbolic links in a folder project. A cloned repository can hold any link, so one that leaves the
 * project or enters .git is followed only if the user says so. */
#pragma once

#include "model/ac-base.h"

typedef struct
{
  char *root;
  char *file;   /* the link, relative to the root */
  char *target; /* absolute, at the end of any chain */
} AcLink;

/* An empty array that owns the AcLink added to it. */
GPtrArray *ac_links_new (void);
/* The link at `file` if it needs the user's consent, else NULL. `root` is from ac_os_resolve(). */
AcLink *ac_link_new_if_barred (const char *root, const char *file);
/* Sets an error that names these links and carries them, and returns FALSE. */
gboolean ac_links_fail (GPtrArray *links, GError **error);
/* The links of such an error, lent; NULL for any other error, or for none. */
GPtrArray *ac_error_get_links (const GError *error);
/* Gives that error if such a link is on the way to `file`, or is `file`. */
gboolean ac_links_check (const char *root, const char *file, GError **error);

/* Consent, for the rest of the process: to every link, or to a project's links to one target. */
void ac_links_allow_all (void);
void ac_links_allow (const char *root, const char *target);
/* "Extra → /home/ann/art", fit to show. */
char *ac_link_describe (const AcLink *link);
