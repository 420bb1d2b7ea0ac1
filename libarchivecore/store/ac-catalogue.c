#include "store/ac-catalogue.h"

#include "hooks/ac-hooks.h"
#include "model/ac-name.h"
#include "store/ac-cache.h"

#include <glib/gi18n-lib.h>

#define MAGIC "lumpsmith-releases"
#define VERSION 1
#define LONGEST_LATEST 4096
#define LONGEST_RECIPE (2 * AC_MAX_ENTRIES)

AcCatalogue *
ac_catalogue_new (void)
{
  AcCatalogue *self = g_new (AcCatalogue, 1);

  *self = (AcCatalogue){ g_array_new (FALSE, FALSE, sizeof (AcRelease)),
                         g_array_new (FALSE, FALSE, sizeof (AcPiece)), ac_selection_new (),
                         ac_selection_new () };
  return self;
}

void
ac_catalogue_free (AcCatalogue *self)
{
  g_array_unref (self->releases);
  g_array_unref (self->pieces);
  g_array_unref (self->frame);
  g_array_unref (self->lumps);
  g_free (self);
}

/* Reads words. Once anything is amiss, `bad` stays set and the values mean nothing. */
typedef struct
{
  char *text;
  char *rest;
  char *line;
  gboolean bad;
} Reader;

static void
reader_clear (Reader *self)
{
  g_free (self->text);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, reader_clear)

static Reader
reader_for (GBytes *bytes)
{
  gsize size = g_bytes_get_size (bytes);
  char *text = g_strndup (size > 0 ? g_bytes_get_data (bytes, NULL) : "", size);

  return (Reader){ text, text };
}

static char *
read_word (Reader *self)
{
  self->bad |= self->line == NULL;
  return self->line != NULL ? strsep (&self->line, " ") : (char *) "";
}

/* Goes on to the next line if it starts with `word`. */
static gboolean
take_line (Reader *self, const char *word)
{
  gsize length = strlen (word);

  if (self->bad || self->rest == NULL || strncmp (self->rest, word, length) != 0
      || strchr (" \r\n", self->rest[length]) == NULL)
    return FALSE;
  self->line = g_strchomp (strsep (&self->rest, "\n"));
  read_word (self);
  return TRUE;
}

static void
expect_line (Reader *self, const char *word)
{
  self->bad |= !take_line (self, word);
}

static guint64
parse_number (Reader *self, const char *text, guint64 least, guint64 most)
{
  guint64 value = 0;

  self->bad |= least > most || !g_ascii_string_to_unsigned (text, 10, least, most, &value, NULL);
  return value;
}

static guint64
read_number (Reader *self, guint64 least, guint64 most)
{
  return parse_number (self, read_word (self), least, most);
}

static void
read_digest (Reader *self, AcDigest *digest)
{
  self->bad |= !ac_digest_parse (read_word (self), digest);
}

static gboolean
check_reader (const Reader *self, GError **error)
{
  return !self->bad
         || ac_fail (error, AC_ERROR_CORRUPT,
                     _ ("It is damaged, or is no part of a Lumpsmith release"));
}

static gboolean
read_release (Reader *self, AcRelease *release, GError **error)
{
  expect_line (self, MAGIC);
  if (read_number (self, 1, G_MAXUINT) > VERSION)
    return ac_fail (error, AC_ERROR_UNSUPPORTED, _ ("It was written by a newer Lumpsmith"));
  expect_line (self, "release");
  release->number = read_number (self, 1, AC_MAX_RELEASES);
  expect_line (self, "highest");
  release->highest = read_number (self, 1, AC_MAX_PIECES);
  expect_line (self, "file");
  release->size = read_number (self, 0, AC_MAX_UNPACKED);
  read_digest (self, &release->file);
  expect_line (self, "catalogue");
  read_digest (self, &release->catalogue);
  return check_reader (self, error);
}

static gboolean
parse_release (GBytes *text, AcRelease *release, GError **error)
{
  g_auto (Reader) reader = reader_for (text);

  return read_release (&reader, release, error);
}

GString *
ac_release_format (const AcRelease *release)
{
  AcDigestText file = ac_digest_format (&release->file),
               catalogue = ac_digest_format (&release->catalogue);
  GString *text = g_string_new (NULL);

  g_string_printf (
      text, MAGIC " %d\nrelease %u\nhighest %u\nfile %" G_GUINT64_FORMAT " %s\ncatalogue %s\n",
      VERSION, release->number, release->highest, release->size, file.text, catalogue.text);
  return text;
}

static void
read_numbers (Reader *reader, const char *word, guint highest, GArray *numbers)
{
  g_array_set_size (numbers, 0);
  expect_line (reader, word);
  while (!reader->bad && reader->line != NULL)
    {
      char *range = read_word (reader);
      guint first = parse_number (reader, strsep (&range, "-"), 1, highest);
      guint last = range != NULL ? parse_number (reader, range, first, highest) : first;

      reader->bad |= numbers->len + (guint64) (last - first) > LONGEST_RECIPE;
      for (guint number = first; number <= last && !reader->bad; number++)
        g_array_append_val (numbers, number);
    }
}

gboolean
ac_catalogue_add (AcCatalogue *self, GBytes *text, gboolean recipe, GError **error)
{
  g_auto (Reader) reader = reader_for (text);
  AcRelease release = { 0 };
  AcPiece piece = { .release = self->releases->len + 1 };

  if (!read_release (&reader, &release, error))
    return FALSE;
  while (take_line (&reader, "piece"))
    {
      read_number (&reader, self->pieces->len + 1, self->pieces->len + 1);
      piece.offset += piece.size;
      piece.size = read_number (&reader, 1, AC_MAX_UNPACKED);
      read_digest (&reader, &piece.digest);
      g_array_append_val (self->pieces, piece);
    }
  reader.bad |= release.number != piece.release || release.highest != self->pieces->len;
  if (recipe)
    {
      read_numbers (&reader, "frame", release.highest, self->frame);
      read_numbers (&reader, "lumps", release.highest, self->lumps);
    }
  g_array_append_val (self->releases, release);
  return check_reader (&reader, error);
}

void
ac_catalogue_append_piece (GString *text, guint number, const AcPiece *piece, const char *name)
{
  AcDigestText digest = ac_digest_format (&piece->digest);
  g_autofree char *shown = ac_name_to_display (name);

  g_string_append_printf (text, "piece %u %" G_GUINT64_FORMAT " %s %s\n", number, piece->size,
                          digest.text, shown);
}

void
ac_catalogue_append_numbers (GString *text, const char *word, GArray *numbers)
{
  g_string_append (text, word);
  for (guint first = 0, last = 0; last < numbers->len; last++)
    {
      if (last + 1 < numbers->len
          && ac_selection_at (numbers, last + 1) == ac_selection_at (numbers, last) + 1)
        continue;
      g_string_append_printf (text, " %u", ac_selection_at (numbers, first));
      if (last > first)
        g_string_append_printf (text, "-%u", ac_selection_at (numbers, last));
      first = last + 1;
    }
  g_string_append_c (text, '\n');
}

static char *
dup_location (const char *source, const char *name)
{
  return g_strconcat (source, g_str_has_suffix (source, "/") ? "" : "/", name, NULL);
}

char *
ac_release_dup_location (const char *source, guint number, const char *suffix)
{
  g_autofree char *name = g_strdup_printf ("%u.%s", number, suffix);

  return dup_location (source, name);
}

static GBytes *
fetch (const char *location, guint64 most, GCancellable *cancellable, GError **error)
{
  g_autoptr (AcBlob) blob = ac_blob_fetch (
      location,
      &(AcFetchOptions){ .cancellable = cancellable, .max_size = most, .skip_cache = TRUE }, error);

  return blob != NULL ? ac_blob_read_head (blob, most, error) : NULL;
}

gboolean
ac_release_fetch_latest (const char *source, AcRelease *latest, GCancellable *cancellable,
                         GError **error)
{
  g_autofree char *location = dup_location (source, AC_LATEST_FILE);
  g_autoptr (GBytes) text = fetch (location, LONGEST_LATEST, cancellable, error);

  return (text != NULL && parse_release (text, latest, error)) || ac_fail_at (error, location);
}

static GBytes *
fetch_catalogue (const char *location, const AcDigest *expected, gboolean use_cache,
                 GCancellable *cancellable, GError **error)
{
  g_autoptr (GBytes) text = use_cache ? ac_cache_get (AC_SHELF_CATALOGUES, expected) : NULL;
  AcDigest digest;

  if (text != NULL)
    return g_steal_pointer (&text);
  text = fetch (location, AC_MAX_CATALOGUE_SIZE, cancellable, error);
  if (text == NULL)
    return NULL;
  digest = ac_digest_of (g_bytes_get_data (text, NULL), g_bytes_get_size (text));
  if (!ac_digest_equal (&digest, expected))
    {
      ac_fail (error, AC_ERROR_CORRUPT,
               _ ("Its checksum is wrong: it is damaged, or was uploaded as text"));
      return NULL;
    }
  if (use_cache)
    ac_cache_put (AC_SHELF_CATALOGUES, expected, text);
  return g_steal_pointer (&text);
}

/* Each names the checksum of the one before, so they are fetched from the newest back. */
static GPtrArray *
fetch_chain (const char *source, const AcRelease *latest, gboolean use_cache,
             GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  AcRelease next = *latest;
  guint64 total = 0;

  for (guint number = latest->number; number > 0; number--)
    {
      g_autofree char *location = ac_release_dup_location (source, number, "catalogue");
      GBytes *text = fetch_catalogue (location, &next.catalogue, use_cache, cancellable, error);

      if (text != NULL)
        {
          g_ptr_array_add (texts, text);
          total += g_bytes_get_size (text);
        }
      if (text == NULL || !parse_release (text, &next, error)
          || (total > AC_MAX_IN_MEMORY
              && !ac_fail (error, AC_ERROR_LIMIT,
                           _ ("The catalogues are larger than the limit of 1 GiB"))))
        {
          ac_fail_at (error, location);
          return NULL;
        }
    }
  return g_steal_pointer (&texts);
}

AcCatalogue *
ac_catalogue_fetch (const char *source, const AcRelease *latest, gboolean use_cache,
                    GCancellable *cancellable, GError **error)
{
  g_autoptr (GPtrArray) texts = fetch_chain (source, latest, use_cache, cancellable, error);
  g_autoptr (AcCatalogue) self = texts != NULL ? ac_catalogue_new () : NULL;

  for (guint left = texts != NULL ? texts->len : 0; left > 0; left--)
    if (!ac_catalogue_add (self, texts->pdata[left - 1], left == 1, error))
      {
        g_autofree char *location =
            ac_release_dup_location (source, texts->len - left + 1, "catalogue");

        ac_fail_at (error, location);
        return NULL;
      }
  return g_steal_pointer (&self);
}
