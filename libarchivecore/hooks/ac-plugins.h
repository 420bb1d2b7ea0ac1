/* Finding plug-ins, and loading each when one of its hooks is first needed. */
#pragma once

#include "hooks/ac-registry.h"

#define AC_MAX_MANIFEST_SIZE 65536

struct AcPlugin
{
  char *id;   /* the manifest's file name, less its extension */
  char *path; /* of the manifest */
  char *description;
  char *module_path;
  char *problem; /* atomic: why it is skipped, or NULL */
  GPtrArray *hooks;
  gsize loaded; /* a once flag */
};

/* Where plug-ins are looked for. Of two with one id, that in the earlier folder is used. */
GStrv ac_plugins_dup_folders (void);
/* The folder for the user's own plug-ins, which need not exist. */
char *ac_plugins_dup_user_folder (void);
/* Reads the manifests in those folders and registers their hooks. */
void ac_plugins_scan (void);
/* Every AcPlugin found, the skipped ones too. Lent. */
GPtrArray *ac_plugins_get_all (void);
/* Loads the module once, and gives its hooks their tables. A failure sets the problem. */
void ac_plugin_load (AcPlugin *self);
const char *ac_plugin_get_problem (AcPlugin *self);

/* Fills in the description, the module's path and the hooks, which are not yet registered. */
gboolean ac_manifest_parse (AcPlugin *plugin, const char *text, gsize size, GError **error);
/* For a hook that never was registered. */
void ac_manifest_free_hook (AcHook *hook);

/* A hook as the user is shown it. */
typedef struct
{
  const AcHook *hook;
  const char *kind;  /* "format", "codec", "converter" or "source" */
  const char *order; /* "before", "built-in" or "fallback" */
  char *detail;      /* what it handles */
} AcHookInfo;

/* A GArray of AcHookInfo: every working hook, by kind, in the order in which they are tried. It
 * loads every plug-in, so that the broken ones come to light. Blocks. */
GArray *ac_hooks_describe (void);
