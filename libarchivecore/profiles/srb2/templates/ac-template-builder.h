/* Collecting the lumps of a template. */
#pragma once

#include "edits/ac-template.h"

typedef struct
{
  AcList *empty;
  GPtrArray *entries;
  /* Without its own palette, an add-on holds true-colour PNGs, which the game matches to its own.
   */
  gboolean has_palette;
  const AcTemplate *template;
  const char *name; /* of the character, or NULL */
} AcTemplateBuilder;

typedef gboolean (*AcTemplateFill) (AcTemplateBuilder *builder, GError **error);

/* The PK3 that `fill` makes. */
AcList *ac_template_fill (const AcTemplate *template, const char *name, AcTemplateFill fill,
                          GError **error);
void ac_template_take_blob (AcTemplateBuilder *builder, const char *name, AcBlob *blob);
void ac_template_add_text (AcTemplateBuilder *builder, const char *name, const char *text);
/* The text has $skin for the name that the console knows, $Name for the one that people see, and
 * $Word for that with _ in place of spaces. */
void ac_template_add_character_text (AcTemplateBuilder *builder, const char *path,
                                     const char *pattern);
