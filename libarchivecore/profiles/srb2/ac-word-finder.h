/* Finds which of many words occur in some texts, ignoring ASCII case, in time that does not grow
 * with the number of words. */
#pragma once

#include <glib.h>

typedef struct AcWordFinder AcWordFinder;

AcWordFinder *ac_word_finder_new (void);
void ac_word_finder_free (AcWordFinder *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AcWordFinder, ac_word_finder_free)

/* A word may be added several times. An empty one is never found. */
void ac_word_finder_add (AcWordFinder *self, const char *word, gsize length, guint value);
/* Appends to `found`, a GArray of guint, the values of the words in `text` not found before. */
void ac_word_finder_search (AcWordFinder *self, const char *text, GArray *found);
