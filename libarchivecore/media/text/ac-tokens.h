/* The tokenizer behind TEXTURES, ANIMDEFS, SPRTINFO and TRNSLATE. It allocates
 * nothing, so a copy of it is a bookmark. */
#pragma once

#include "media/text/ac-text.h"

typedef enum
{
  AC_COMMENT_NONE,
  AC_COMMENT_LINE,
  AC_COMMENT_BLOCK,
} AcComment;

typedef struct
{
  const char *text; /* points into the lump, inside any quotes; not ended by NUL */
  gsize length;
  AcSpan span;
  gboolean is_quoted;
} AcToken;

typedef struct
{
  const char *data;
  gsize size;
  gsize at;
  guint line;
  gboolean has_signs; /* as in TRNSLATE, each of = : [ ] % @ is a token */
  /* Once the tokens have run out: the comment that the text ends in, and its opening. */
  AcComment open_comment;
  AcSpan comment;
} AcTokens;

/* Borrows `text`. */
AcTokens ac_tokens_start (GBytes *text);
/* FALSE at the end, where `token` is empty. */
gboolean ac_tokens_next (AcTokens *self, AcToken *token);

/* In any case. */
gboolean ac_token_is (const AcToken *token, const char *word);

/* The token's text, kept in `pool`. */
AcWord ac_token_keep (const AcToken *token, GStringChunk *pool);

/* For readers. These read one token, or say that `what` ("a width") was expected. */
gboolean ac_tokens_expect (AcTokens *self, const char *word, AcTextError *error);
gboolean ac_tokens_read_name (AcTokens *self, const char *what, char name[9], AcSpan *span,
                              AcTextError *error);
gboolean ac_tokens_read_int (AcTokens *self, const char *what, gint32 least, gint32 *value,
                             AcSpan *span, AcTextError *error);
/* Says that `what` was expected in place of `token`, and returns FALSE. */
gboolean ac_tokens_fail (const AcTokens *self, const AcToken *token, const char *what,
                         AcTextError *error);
