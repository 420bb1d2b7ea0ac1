/* A lump's bytes as text that an editor can hold, and back again without loss.
 *
 * Shown text is valid UTF-8. Line ends are kept as they are. A byte that is not part of a character
 * that can be shown becomes a private-use character of its own, and a very long line is cut into
 * rows by AC_SOFT_BREAK, which stands for no bytes at all. */
#pragma once

#include "media/text/ac-text.h"

/* The paragraph separator, at which text widgets start a new line. */
#define AC_SOFT_BREAK "\xE2\x80\xA9"
#define AC_LONGEST_ROW 1000

char *ac_shown_text_decode (const char *data, gsize size);
/* Appends the bytes that shown text stands for. `length` may be -1. */
void ac_shown_text_encode (GString *bytes, const char *shown, gssize length);
/* Typed or pasted text as shown text, with `line_end` for each of its line ends. */
char *ac_shown_text_adopt (const char *typed, gsize length, const char *line_end);
/* The byte that a character stands in for, or -1 for an ordinary character. */
int ac_shown_text_get_byte (gunichar c);

/* Goes forwards through shown text, counting in both worlds. */
typedef struct
{
  const char *at;
  gsize bytes;
  guint characters;
} AcTextWalk;

/* Goes on to the first character at or after that many bytes, and returns its number. */
guint ac_text_walk_to_byte (AcTextWalk *self, gsize bytes);
/* Goes on to that character, and returns the number of bytes before it. */
gsize ac_text_walk_to_character (AcTextWalk *self, guint characters);
