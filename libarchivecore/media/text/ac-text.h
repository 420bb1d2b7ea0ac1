/* What the readers of SRB2's text formats share. Each is a pure function of bytes that never
 * returns NULL: it gives what the game would have read, and the mistake that stopped it. */
#pragma once

#include "model/ac-base.h"

/* A range of a lump's bytes. */
typedef struct
{
  gsize start;
  gsize end;
  guint line; /* of its start, from 1 */
} AcSpan;

typedef struct
{
  /* NULL when there is no mistake. One or more translated sentences in UTF-8 that say what is wrong
   * and what to write, without the line number or what the game will then do. */
  char *message;
  AcSpan span;
} AcTextError;

/* A name or string as the game reads it, and where it is written. Not always UTF-8. */
typedef struct
{
  const char *text;
  AcSpan span;
} AcWord;

typedef enum
{
  AC_TEXT_NO_MARK,
  AC_TEXT_UTF8_MARK,
  AC_TEXT_UTF16_MARK,
} AcTextMark;

/* The text to show or search: UTF-16 with a mark becomes UTF-8 without one, and `*charset` names
 * its byte order. Any other bytes, damaged UTF-16 too, stay as they are, and it is NULL. */
GBytes *ac_text_decode (GBytes *stored, const char **charset);
/* The way back. Fails if `charset` is set and the text is not UTF-8. */
GBytes *ac_text_encode (GBytes *text, const char *charset, GError **error);

/* The byte-order mark that the text starts with. The game skips none. */
AcTextMark ac_text_get_mark (GBytes *text);

/* For readers. Keeps an earlier message, and returns FALSE. */
gboolean ac_text_fail (AcTextError *error, AcSpan span, const char *format, ...)
    G_GNUC_PRINTF (3, 4);
/* For readers. If the text starts with a byte-order mark, says so and returns FALSE. */
gboolean ac_text_refuse_mark (GBytes *text, AcTextError *error);
/* A short piece of a lump, fit to quote in a message. */
char *ac_text_dup_excerpt (const char *data, gsize size);
/* The bytes, never NULL. */
const char *ac_text_get_data (GBytes *text, gsize *size);
/* As ac_text_get_data(), up to the first NUL, where most of the game's readers stop. */
const char *ac_text_get_string (GBytes *text, gsize *size);
/* Takes over `text`, and gives its bytes without spare room. */
GBytes *ac_text_take_string (GString *text);
/* The number of the map whose code, from A0 to ZZ, starts the string; else 0. */
guint ac_text_parse_map_code (const char *code);
