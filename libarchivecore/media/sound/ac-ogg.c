#include "media/sound/ac-ogg.h"

#include "model/ac-cursor.h"

#include <glib/gi18n-lib.h>
#include <ogg/ogg.h>

/* A page's header, up to its table of segments. */
enum
{
  AT_FLAGS = 5,
  AT_GRANULE = 6,
  AT_SERIAL = 14,
  AT_NUMBER = 18,
  AT_SEGMENT_COUNT = 26,
  HEADER_SIZE = 27,
};

enum
{
  PAGE_CONTINUES = 1,
  PAGE_FIRST = 2,
  PAGE_LAST = 4
};

/* A packet is a run of full segments, then one that is not. */
#define FULL_SEGMENT 255
#define MAX_SEGMENTS 255

typedef struct
{
  const guint8 *start;
  gsize size;
  guint flags;
  guint32 serial;
  const guint8 *segments;
  guint n_segments;
  const guint8 *body;
  gsize body_size;
} Page;

static gboolean
read_page (AcCursor cursor, Page *page)
{
  const guint8 *header = ac_cursor_take (&cursor, HEADER_SIZE);

  if (header == NULL || memcmp (header, "OggS", 5) != 0)
    return FALSE;

  *page = (Page){ .start = header,
                  .flags = header[AT_FLAGS],
                  .serial = ac_le32 (header + AT_SERIAL),
                  .n_segments = header[AT_SEGMENT_COUNT] };
  page->segments = ac_cursor_take (&cursor, page->n_segments);
  if (page->segments == NULL)
    return FALSE;

  for (guint i = 0; i < page->n_segments; i++)
    page->body_size += page->segments[i];
  page->body = ac_cursor_take (&cursor, page->body_size);
  page->size = HEADER_SIZE + page->n_segments + page->body_size;
  return page->body != NULL;
}

/* Steps over whatever is not a whole page, as players do. */
static gboolean
next_page (AcCursor *cursor, Page *page)
{
  for (; ac_cursor_left (cursor) >= HEADER_SIZE; cursor->at++)
    if (read_page (*cursor, page))
      {
        cursor->at += page->size;
        return TRUE;
      }
  return FALSE;
}

static AcOggCodec
page_codec (const Page *page)
{
  if (!(page->flags & PAGE_FIRST) || page->body_size < 8)
    return AC_OGG_NO_SOUND;
  if (memcmp (page->body, "\001vorbis", 7) == 0)
    return AC_OGG_VORBIS;
  return memcmp (page->body, "OpusHead", 8) == 0 ? AC_OGG_OPUS : AC_OGG_NO_SOUND;
}

static AcOggCodec
find_sound (AcCursor *cursor, Page *page)
{
  while (next_page (cursor, page))
    if (page_codec (page) != AC_OGG_NO_SOUND)
      return page_codec (page);
  return AC_OGG_NO_SOUND;
}

AcOggCodec
ac_ogg_find_codec (const guint8 *data, gsize size)
{
  AcCursor cursor = ac_cursor (data, size);
  Page page;

  return read_page (cursor, &page) ? find_sound (&cursor, &page) : AC_OGG_NO_SOUND;
}

/* The stream that `first` opens, up to its end or the start of the next link. */
static GBytes *
copy_link (AcCursor *cursor, const Page *first)
{
  GByteArray *link = g_byte_array_append (g_byte_array_new (), first->start, first->size);
  gboolean begun = FALSE;
  Page page;

  while (next_page (cursor, &page))
    {
      if (begun && (page.flags & PAGE_FIRST))
        {
          cursor->at -= page.size;
          break;
        }
      begun = !(page.flags & PAGE_FIRST);
      if (page.serial == first->serial)
        g_byte_array_append (link, page.start, page.size);
    }
  return g_byte_array_free_to_bytes (link);
}

GPtrArray *
ac_ogg_split (GBytes *ogg, GError **error)
{
  g_autoptr (GPtrArray) links = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  AcCursor cursor = ac_cursor_for_bytes (ogg);
  Page page;

  while (links->len <= AC_MAX_OGG_LINKS && find_sound (&cursor, &page) != AC_OGG_NO_SOUND)
    g_ptr_array_add (links, copy_link (&cursor, &page));

  if (links->len == 0)
    ac_fail (error, AC_ERROR_CORRUPT, _ ("The Ogg holds no Vorbis or Opus sound"));
  else if (links->len > AC_MAX_OGG_LINKS)
    ac_fail (error, AC_ERROR_LIMIT, _ ("The Ogg chains more than %u sounds"), AC_MAX_OGG_LINKS);
  else
    return g_steal_pointer (&links);
  return NULL;
}

guint64
ac_ogg_find_last_page (GBytes *link)
{
  AcCursor cursor = ac_cursor_for_bytes (link);
  guint64 start = 0, end = 0;
  Page page;

  while (next_page (&cursor, &page))
    if (ac_le64 (page.start + AT_GRANULE) != G_MAXUINT64)
      {
        start = end;
        end = ac_le64 (page.start + AT_GRANULE);
      }
  return start;
}

/* The comment packet, which is a stream's second, and where it lies. */
typedef struct
{
  GByteArray *packet;
  gsize list_start; /* in the packet: the count of comments, after the vendor's name */
  gsize list_end;
  GPtrArray *comments;
  Page first;
  Page last;
  guint last_segments; /* how much of the last page it takes */
  gsize last_size;
} Comments;

static void
comments_clear (Comments *self)
{
  g_clear_pointer (&self->packet, g_byte_array_unref);
  g_clear_pointer (&self->comments, g_ptr_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Comments, comments_clear)

static gboolean
gather_packet (Comments *self, AcCursor *cursor, guint32 serial)
{
  while (next_page (cursor, &self->last))
    {
      gboolean ended = FALSE;

      if (self->last.serial != serial)
        continue;
      if (self->first.start == NULL)
        self->first = self->last;

      self->last_size = 0;
      for (self->last_segments = 0; !ended && self->last_segments < self->last.n_segments;
           self->last_segments++)
        {
          self->last_size += self->last.segments[self->last_segments];
          ended = self->last.segments[self->last_segments] < FULL_SEGMENT;
        }
      g_byte_array_append (self->packet, self->last.body, self->last_size);
      if (ended)
        return TRUE;
    }
  return FALSE;
}

static gboolean
parse_packet (Comments *self, const char *signature)
{
  AcCursor cursor = ac_cursor (self->packet->data, self->packet->len);
  const guint8 *start = ac_cursor_take (&cursor, strlen (signature));
  guint32 count;

  if (start == NULL || memcmp (start, signature, strlen (signature)) != 0)
    return FALSE;

  ac_cursor_take (&cursor, ac_cursor_u32 (&cursor));
  self->list_start = cursor.at;
  count = ac_cursor_u32 (&cursor);
  if (count > AC_MAX_OGG_COMMENTS)
    return FALSE;

  for (guint i = 0; i < count && !cursor.overrun; i++)
    {
      guint32 size = ac_cursor_u32 (&cursor);
      const guint8 *text = ac_cursor_take (&cursor, size);

      if (text != NULL)
        g_ptr_array_add (self->comments, g_strndup ((const char *) text, size));
    }
  self->list_end = cursor.at;
  return !cursor.overrun;
}

static gboolean
comments_read (Comments *self, GBytes *ogg, GError **error)
{
  AcCursor cursor = ac_cursor_for_bytes (ogg);
  Page page;
  AcOggCodec codec = find_sound (&cursor, &page);

  self->packet = g_byte_array_new ();
  self->comments = g_ptr_array_new_with_free_func (g_free);
  if (codec != AC_OGG_NO_SOUND && gather_packet (self, &cursor, page.serial)
      && parse_packet (self, codec == AC_OGG_OPUS ? "OpusTags" : "\003vorbis"))
    return TRUE;

  ac_fail (error, AC_ERROR_CORRUPT, _ ("The Ogg’s tags are missing or damaged"));
  return FALSE;
}

GPtrArray *
ac_ogg_read_comments (GBytes *ogg, GError **error)
{
  g_auto (Comments) found = { NULL };

  return comments_read (&found, ogg, error) ? g_steal_pointer (&found.comments) : NULL;
}

static void
set_checksum (guint8 *page, gsize size)
{
  long header_size = HEADER_SIZE + page[AT_SEGMENT_COUNT];
  ogg_page view = { page, header_size, page + header_size, (long) size - header_size };

  ogg_page_checksum_set (&view);
}

static gboolean
has_right_checksum (const Page *page)
{
  g_autofree guint8 *copy = g_memdup2 (page->start, page->size);

  set_checksum (copy, page->size);
  return memcmp (copy, page->start, HEADER_SIZE) == 0;
}

gboolean
ac_ogg_is_intact (GBytes *link)
{
  AcCursor cursor = ac_cursor_for_bytes (link);
  Page page;

  for (guint32 expected = 0; next_page (&cursor, &page);)
    {
      guint32 number = ac_le32 (page.start + AT_NUMBER);

      if (!has_right_checksum (&page) || (number != expected && !(page.flags & PAGE_FIRST)))
        return FALSE;
      expected = number + 1;
    }
  return TRUE;
}

gboolean
ac_ogg_is_cut_off (GBytes *ogg)
{
  AcCursor cursor = ac_cursor_for_bytes (ogg);
  gsize end = 0;
  Page page;

  while (next_page (&cursor, &page))
    end = cursor.at;
  return end < cursor.size && memcmp (cursor.data + end, "OggS", MIN (cursor.size - end, 4)) == 0;
}

/* Appends `page`, with the granule position and serial number in the header at its `start`. */
static void
append_page (GByteArray *out, const Page *page, guint32 number)
{
  guint at = out->len;

  g_byte_array_append (out, page->start, HEADER_SIZE);
  g_byte_array_append (out, page->segments, page->n_segments);
  g_byte_array_append (out, page->body, page->body_size);
  out->data[at + AT_FLAGS] = page->flags;
  out->data[at + AT_SEGMENT_COUNT] = page->n_segments;
  ac_store_le (out->data + at + AT_NUMBER, number, 4);
  set_checksum (out->data + at, out->len - at);
}

static void
append_packet (GByteArray *out, const Page *like, GByteArray *packet, guint32 *number)
{
  guint8 header[HEADER_SIZE], segments[MAX_SEGMENTS];
  gboolean ended = FALSE;

  memcpy (header, like->start, HEADER_SIZE);
  for (gsize at = 0; !ended;)
    {
      Page page = { .start = header,
                    .flags = at > 0 ? PAGE_CONTINUES : 0,
                    .segments = segments,
                    .body = packet->data + at };

      while (!ended && page.n_segments < MAX_SEGMENTS)
        {
          gsize size = MIN (packet->len - at, FULL_SEGMENT);

          segments[page.n_segments++] = size;
          page.body_size += size;
          at += size;
          ended = size < FULL_SEGMENT;
        }
      /* A page on which no packet ends has no position. */
      ac_store_le (header + AT_GRANULE, ended ? 0 : G_MAXUINT64, 8);
      append_page (out, &page, (*number)++);
    }
}

static GByteArray *
build_packet (const Comments *old, GPtrArray *comments)
{
  GByteArray *packet =
      g_byte_array_append (g_byte_array_new (), old->packet->data, old->list_start);

  ac_append_le (packet, comments->len, 4);
  for (guint i = 0; i < comments->len; i++)
    {
      ac_append_le (packet, strlen (comments->pdata[i]), 4);
      g_byte_array_append (packet, comments->pdata[i], strlen (comments->pdata[i]));
    }
  return g_byte_array_append (packet, old->packet->data + old->list_end,
                              old->packet->len - old->list_end);
}

/* The new packet gets pages of its own, and what shared its last page follows on another. */
static void
append_comments (GByteArray *out, const Comments *old, GPtrArray *comments, guint32 *number)
{
  g_autoptr (GByteArray) packet = build_packet (old, comments);
  Page rest = old->last;

  append_packet (out, &old->first, packet, number);
  rest.flags &= ~PAGE_CONTINUES;
  rest.segments += old->last_segments;
  rest.n_segments -= old->last_segments;
  rest.body += old->last_size;
  rest.body_size -= old->last_size;
  if (rest.n_segments > 0)
    append_page (out, &rest, (*number)++);
}

GBytes *
ac_ogg_write_comments (GBytes *ogg, GPtrArray *comments, GError **error)
{
  g_auto (Comments) old = { NULL };
  AcCursor cursor = ac_cursor_for_bytes (ogg);
  const guint8 *copied = cursor.data;
  GByteArray *out;
  guint32 shift = 0;
  Page page;

  if (!comments_read (&old, ogg, error))
    return NULL;

  out = g_byte_array_sized_new (cursor.size + 1024);
  while (next_page (&cursor, &page))
    {
      guint32 number = ac_le32 (page.start + AT_NUMBER);

      if (page.start > old.last.start && ((page.flags & PAGE_FIRST) || shift == 0))
        break;
      if (page.serial != old.first.serial || page.start < old.first.start)
        continue;

      g_byte_array_append (out, copied, page.start - copied);
      copied = page.start + page.size;
      if (page.start > old.last.start)
        append_page (out, &page, number + shift);
      else if (page.start == old.last.start)
        {
          guint32 next = ac_le32 (old.first.start + AT_NUMBER);

          append_comments (out, &old, comments, &next);
          shift = next - (number + 1);
        }
    }
  g_byte_array_append (out, copied, cursor.data + cursor.size - copied);
  return g_byte_array_free_to_bytes (out);
}

void
ac_ogg_set_serial (GByteArray *ogg, guint32 serial)
{
  AcCursor cursor = ac_cursor (ogg->data, ogg->len);
  Page page;

  while (next_page (&cursor, &page))
    {
      guint8 *start = ogg->data + (page.start - ogg->data);

      ac_store_le (start + AT_SERIAL, serial, 4);
      set_checksum (start, page.size);
    }
}
