/* The little that is needed of ZScript, DECORATE, MAPINFO and their kin, which are not compiled. */
#pragma once

#include "media/text/ac-tokens.h"

typedef struct
{
  AcWord path;
  gboolean has_hash; /* #include, and not MAPINFO's bare include */
} AcInclude;

typedef struct
{
  GArray *includes; /* AcInclude: those outside all braces */
  GStringChunk *pool;
} AcIncludeList;

AcIncludeList *ac_include_list_read (GBytes *text);
void ac_include_list_free (AcIncludeList *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcIncludeList, ac_include_list_free)

/* One map's part of a MAPINFO, ZMAPINFO or UMAPINFO. */
typedef struct
{
  AcSpan span; /* from `map` to its last token */
  AcSpan name;
  gsize body;      /* where its first property may start */
  AcSpan defaults; /* the properties of the `defaultmap` before it; may be empty */
  gboolean has_braces;
} AcMapinfoBlock;

/* Finds the last block for a map, whose name may be written as a number. `*has_braces` (may be
 * NULL) tells whether the text as a whole is in the newer form. */
gboolean ac_mapinfo_find (GBytes *text, const char *map, AcMapinfoBlock *block,
                          gboolean *has_braces);

/* As ac_tokens_next(), with ZDoom's escapes and signs. `old_comments` lets ; start a comment. */
gboolean ac_zdoom_next (AcTokens *self, gboolean old_comments, AcToken *token);
