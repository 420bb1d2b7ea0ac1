/* The text of an S_SKIN or P_SKIN lump as SRB2 reads it: key, value, key, value, whatever the
 * lines. */
#pragma once

#include "media/text/ac-text.h"

typedef struct
{
  AcWord key; /* as written */
  AcWord value;
} AcSkinField;

typedef struct
{
  GArray *fields;    /* AcSkinField, in order */
  AcTextError error; /* the last key has no value, which is fatal */
  /* The first place where the game reads something other than was meant: a key and its value on
   * different lines, a one-word comment that discards a line of settings, or a tab in a word. */
  AcTextError misread;
  GStringChunk *pool;
} AcSkinText;

AcSkinText *ac_skin_text_read (GBytes *text);
void ac_skin_text_free (AcSkinText *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcSkinText, ac_skin_text_free)

/* The last value of the key, in any case, or NULL. */
const char *ac_skin_text_get (const AcSkinText *self, const char *key);
/* The text with that value for the key, or with the key left out for NULL. Comments, spacing and
 * line ends stay. If the key `after` (may be NULL) is there, the value ends up later than it. Fails
 * where a mistake in the text would have the game misread the change. */
GBytes *ac_skin_text_set (GBytes *text, const char *key, const char *value, const char *after,
                          GError **error);
