/* Documents in tests: their work runs in the background, so these spin the main loop. */
#pragma once

#include "ac-test.h"
#include "document/ac-document.h"

/* Fails the test if the condition does not come true within a minute. */
#define ac_test_wait_until(condition)                                \
  G_STMT_START                                                       \
  {                                                                  \
    gint64 deadline_ = g_get_monotonic_time () + G_TIME_SPAN_MINUTE; \
    while (!(condition))                                             \
      ac_test_spin (deadline_, #condition);                          \
  }                                                                  \
  G_STMT_END
void ac_test_spin (gint64 deadline, const char *what);

AcDocument *ac_test_open_document (const char *path);
AcDocument *ac_test_open_nested (AcDocument *parent, const char *name);
/* `path` and `cancellable` may be NULL. */
gboolean ac_test_try_save (AcDocument *document, const char *path, GCancellable *cancellable,
                           GError **error);
void ac_test_save_document (AcDocument *document);

/* Each is one undo step. */
void ac_test_commit (AcDocument *document, AcList *result); /* takes over `result` */
void ac_test_set_text (AcDocument *document, const char *name,
                       const char *text); /* adds it if new */
void ac_test_rename (AcDocument *document, const char *name, const char *new_name);
void ac_test_remove (AcDocument *document,
                     const char *name); /* a lump, or a folder with its slash */

/* "name=text" for each entry, joined by spaces; a folder entry is only its name. Interned. */
const char *ac_test_contents (AcList *list);
const char *ac_test_contents_of (const char *path);
/* Writes over a file without replacing it, as map editors do, and moves its date on. */
void ac_test_rewrite_in_place (const char *path, AcList *list);
