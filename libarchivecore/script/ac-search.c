#include "script/ac-search.h"

#include "document/ac-document.h"
#include "game/ac-language.h"
#include "hooks/ac-hooks.h"
#include "model/ac-edit.h"
#include "model/ac-work.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  const AcGame *game;
  AcList *list;
  AcPattern *pattern;
  GCancellable *cancellable;
  GPtrArray **hits; /* for each entry: NULL, or its hits until they are passed on */
  AcSearchFunc func;
  gpointer user_data;
  gboolean ended;
} Search;

static void
hit_free (gpointer data)
{
  AcSearchHit *hit = data;

  g_free (hit->path);
  g_clear_pointer (&hit->text, g_bytes_unref);
  g_clear_pointer (&hit->matches, g_array_unref);
  g_clear_error (&hit->error);
  g_free (hit);
}

static gboolean
is_archive (const AcGame *game, AcList *list, guint index)
{
  return ac_game_get_type (game, list, index)->kind == AC_KIND_ARCHIVE;
}

/* A lump that cannot be read has no type either, and may well have been text. */
static gboolean
check_readable (AcBlob *blob, GError **error)
{
  g_autoptr (GBytes) head = NULL;

  if (!g_str_equal (ac_blob_get_type (blob)->mime, AC_TYPE_UNKNOWN))
    return TRUE;
  head = ac_blob_read_head (blob, AC_PROBE_SIZE, error);
  return head != NULL;
}

/* A lump counts as text by its name or its first bytes, yet may be a compiled script, a file
 * manager's notes or pixels. A few stray control bytes, or padding, leave it text. */
static gboolean
is_binary (GBytes *text)
{
  gsize size, controls = 0;
  const guint8 *data = g_bytes_get_data (text, &size);

  while (size > 0 && data[size - 1] == 0)
    size--;
  for (gsize i = 0; i < size; i++)
    controls += data[i] < '\t';
  return controls > 4 + size / 32;
}

/* Takes `stored`, which may be NULL. What is not text after all reads as empty. */
static GBytes *
take_text (GBytes *stored, const char **charset, GError **error)
{
  g_autoptr (GBytes) bytes = stored;
  g_autoptr (GBytes) text = bytes != NULL ? ac_text_decode (bytes, charset) : NULL;

  if (text == NULL || !is_binary (text))
    return g_steal_pointer (&text);
  if (ac_text_get_mark (text) != AC_TEXT_UTF16_MARK)
    return g_bytes_new (NULL, 0);

  ac_fail (error, AC_ERROR_CORRUPT, _ ("The text is in UTF-16, but is cut off or damaged"));
  return NULL;
}

static void
search_text (Search *search, AcBlob *blob, AcSearchHit *hit)
{
  const char *charset;
  g_autoptr (GBytes) text =
      take_text (ac_blob_read_unchecked (blob, &hit->error), &charset, &hit->error);
  g_autoptr (GArray) matches = NULL;

  if (text != NULL)
    matches =
        ac_pattern_find (search->pattern, text, TRUE, G_MAXUINT, search->cancellable, &hit->error);
  if (matches != NULL && matches->len > 0)
    {
      hit->text = g_steal_pointer (&text);
      hit->matches = g_steal_pointer (&matches);
    }
}

static void
search_entry (Search *search, AcList *list, guint index, const AcSearchHit *outer, GPtrArray **hits)
{
  AcEntry *entry = list->entries[index];
  AcSearchHit hit = *outer;
  g_autoptr (AcList) nested = NULL;

  if (ac_game_is_text (search->game, list, index))
    search_text (search, entry->blob, &hit);
  else if (is_archive (search->game, list, index) && hit.route_length < AC_MAX_NESTING)
    nested = ac_list_open_nested (list, index, &hit.error);
  else if (is_archive (search->game, list, index))
    ac_fail (&hit.error, AC_ERROR_LIMIT, _ ("Archives are searched only %d deep"), AC_MAX_NESTING);
  else
    check_readable (entry->blob, &hit.error);
  if (nested == NULL && hit.matches == NULL && hit.error == NULL)
    return;

  hit.route[hit.route_length++] = index;
  hit.path = g_strconcat (outer->path, entry->name, nested != NULL ? "/" : "", NULL);
  if (nested == NULL)
    {
      if (*hits == NULL)
        *hits = g_ptr_array_new_with_free_func (hit_free);
      g_ptr_array_add (*hits, g_memdup2 (&hit, sizeof hit));
      return;
    }

  for (guint i = 0; i < nested->length && !g_cancellable_is_cancelled (search->cancellable); i++)
    search_entry (search, nested, i, &hit, hits);
  g_free (hit.path);
}

static guint64
weigh (guint index, gpointer user_data)
{
  Search *search = user_data;

  /* Most large lumps are not text, and only their first bytes are read. */
  return MIN (ac_blob_peek_size (search->list->entries[index]->blob), AC_MAX_IN_MEMORY) / 4;
}

static gboolean
produce (guint index, gpointer user_data, GError **error)
{
  Search *search = user_data;

  search_entry (search, search->list, index, &(AcSearchHit){ .path = (char *) "" },
                &search->hits[index]);
  return !g_cancellable_set_error_if_cancelled (search->cancellable, error);
}

static gboolean
consume (guint index, gpointer user_data, GError **error)
{
  Search *search = user_data;
  g_autoptr (GPtrArray) hits = g_steal_pointer (&search->hits[index]);

  for (guint i = 0; hits != NULL && i < hits->len && !search->ended; i++)
    search->ended = !search->func (hits->pdata[i], search->user_data);
  return !search->ended;
}

gboolean
ac_search (const AcGame *game, AcList *list, AcPattern *pattern, AcSearchFunc func,
           gpointer user_data, GCancellable *cancellable, GError **error)
{
  static const AcPipeline pipeline = { weigh, produce, consume };
  g_autofree GPtrArray **hits = g_new0 (GPtrArray *, list->length + 1);
  Search search = { game, list, pattern, cancellable, hits, func, user_data };
  gboolean finished = ac_work_in_order (list->length, &pipeline, &search, cancellable, error);

  for (guint i = 0; i < list->length; i++)
    g_clear_pointer (&hits[i], g_ptr_array_unref);
  return finished || search.ended;
}

typedef struct
{
  const AcGame *game;
  AcPattern *pattern;
  const char *replacement;
  AcReplaced *replaced;
  GCancellable *cancellable;

  /* For one archive. */
  AcList *list;
  AcEdit *edit;
  int changed;
} Replacement;

static gboolean replace_in_entry (guint index, gpointer user_data, GError **error);

static AcList *
replace_in_list (Replacement job, AcList *list, GCancellable *progress, GError **error)
{
  g_autoptr (AcEdit) edit = ac_edit_new (list);

  job.list = list;
  job.edit = edit;
  job.changed = FALSE;
  if (!ac_work_for_each (list->length, replace_in_entry, &job, progress, error))
    return NULL;
  return job.changed ? ac_edit_finish (edit) : ac_list_ref (list);
}

/* These leave `*blob` alone when nothing matches. */
static gboolean
replace_in_text (Replacement *job, guint index, AcBlob **blob, GError **error)
{
  const char *charset = NULL;
  g_autoptr (GBytes) text =
      take_text (ac_blob_read (job->list->entries[index]->blob, error), &charset, error);
  g_autoptr (GBytes) result = NULL;
  guint count = 0;

  if (text != NULL)
    result = ac_pattern_replace (job->pattern, text, job->replacement, NULL, &count,
                                 job->cancellable, error);
  if (count > 0 && !g_bytes_equal (text, result))
    {
      g_autoptr (GBytes) stored = ac_text_encode (result, charset, error);

      if (stored == NULL)
        return FALSE;
      g_atomic_int_add (&job->replaced->matches, count);
      g_atomic_int_inc (&job->replaced->lumps);
      *blob = ac_blob_new (stored);
    }
  return result != NULL;
}

static gboolean
replace_in_archive (Replacement *job, guint index, AcBlob **blob, GError **error)
{
  g_autoptr (AcList) nested = ac_document_read_nested (job->list, index, error);
  g_autoptr (AcList) edited = NULL;
  Replacement inner = { job->game, job->pattern, job->replacement, job->replaced,
                        job->cancellable };

  if (nested != NULL)
    edited = replace_in_list (inner, nested, NULL, error);
  if (edited == NULL || edited == nested)
    return edited != NULL;
  if (edited->format->write == NULL)
    return ac_fail (error, AC_ERROR_UNSUPPORTED,
                    _ ("It has matches, but this kind of archive cannot be written"));

  *blob = ac_blob_new_from_list (edited);
  return TRUE;
}

static gboolean
replace_in_entry (guint index, gpointer user_data, GError **error)
{
  Replacement *job = user_data;
  g_autoptr (AcBlob) blob = NULL;
  gboolean done = TRUE;

  if (ac_game_is_text (job->game, job->list, index))
    done = replace_in_text (job, index, &blob, error);
  else if (is_archive (job->game, job->list, index))
    done = replace_in_archive (job, index, &blob, error);

  if (blob != NULL)
    {
      ac_edit_set_blob (job->edit, index, blob);
      g_atomic_int_set (&job->changed, TRUE);
    }
  return done || ac_fail_at (error, job->list->entries[index]->name);
}

AcList *
ac_search_replace (const AcGame *game, AcList *list, AcPattern *pattern, const char *replacement,
                   AcReplaced *replaced, GCancellable *cancellable, GError **error)
{
  *replaced = (AcReplaced){ 0 };
  return replace_in_list ((Replacement){ game, pattern, replacement, replaced, cancellable }, list,
                          cancellable, error);
}
