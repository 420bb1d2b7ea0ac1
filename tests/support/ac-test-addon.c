#include "ac-test-addon.h"

#include "model/ac-cursor.h"

#include <zlib.h>

#define PICTURE_HEIGHT 3

static void
append_repeated (GByteArray *out, guint8 byte, guint count)
{
  for (guint i = 0; i < count; i++)
    g_byte_array_append (out, &byte, 1);
}

static void
append_text (GByteArray *out, const char *text)
{
  g_byte_array_append (out, (const guint8 *) text, strlen (text));
}

/* Every column is the same one. */
static void
append_patch (GByteArray *out, guint shade, guint width)
{
  ac_append_le (out, width | PICTURE_HEIGHT << 16, 8);
  for (guint x = 0; x < width; x++)
    ac_append_le (out, 8 + 4 * width, 4);
  ac_append_le (out, PICTURE_HEIGHT << 8, 3);
  append_repeated (out, shade, PICTURE_HEIGHT + 1);
  append_repeated (out, 0xFF, 1);
}

static void
append_chunk (GByteArray *out, const char *name, gconstpointer data, guint size)
{
  guint start = out->len + 4;

  ac_append_le (out, GUINT32_SWAP_LE_BE (size), 4);
  append_text (out, name);
  g_byte_array_append (out, data, size);
  ac_append_le (out, GUINT32_SWAP_LE_BE ((guint32) crc32 (0, out->data + start, size + 4)), 4);
}

static void
append_png (GByteArray *out, const char *kind, guint shade, guint width)
{
  const guint8 header[] = {
    0, 0, width >> 8, width & 0xFF, 0, 0, 0, PICTURE_HEIGHT, 8, 0, 0, 0, 0
  };
  const guint8 offsets[] = { 0, 0, 0, 5, 0, 0, 0, 9 };
  g_autoptr (GByteArray) rows = g_byte_array_new ();
  guint8 packed[256];
  uLongf size = sizeof packed;

  for (guint y = g_str_equal (kind, "png-cut"); y < PICTURE_HEIGHT; y++)
    {
      append_repeated (rows, 0, 1);
      append_repeated (rows, shade, width);
    }
  g_assert_cmpint (compress (packed, &size, rows->data, rows->len), ==, Z_OK);

  append_text (out, "\x89PNG\r\n\x1A\n");
  append_chunk (out, "IHDR", header, sizeof header);
  if (g_str_equal (kind, "png") || g_str_equal (kind, "png-cut"))
    append_chunk (out, "grAb", offsets, sizeof offsets);
  append_chunk (out, "IDAT", packed, size);
  if (g_str_equal (kind, "png-late"))
    append_chunk (out, "grAb", offsets, sizeof offsets);
  append_chunk (out, "IEND", "", 0);
}

/* In a ZWAD each lump starts with its unpacked size, where 0 means stored. */
static void
append_wad (GByteArray *out, const char *lumps, gboolean is_zwad)
{
  g_autofree char *spec = g_strdelimit (g_strdup (lumps), ",", '|');
  g_autoptr (AcList) list = ac_test_addon ("wad", spec);
  g_autoptr (GByteArray) directory = g_byte_array_new ();

  append_text (out, is_zwad ? "ZWAD" : "PWAD");
  ac_append_le (out, list->length, 8);
  for (guint i = 0; i < list->length; i++)
    {
      g_autoptr (GBytes) bytes = ac_blob_read (list->entries[i]->blob, NULL);
      guint start = out->len;

      append_repeated (out, 0, is_zwad ? 4 : 0);
      g_byte_array_append (out, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
      ac_append_le (directory, start | (guint64) (out->len - start) << 32, 8);
      append_text (directory, list->entries[i]->name);
      append_repeated (directory, 0, 8 - strlen (list->entries[i]->name));
    }
  ac_store_le (out->data + 8, out->len, 4);
  g_byte_array_append (out, directory->data, directory->len);
}

static void
append_content (GByteArray *out, const char *kind, const char *rest)
{
  char *end;
  guint first = g_ascii_strtoull (rest, &end, 10), second = g_ascii_strtoull (end, NULL, 10);

  if (g_str_equal (kind, "patch"))
    append_patch (out, first, second > 0 ? second : 4);
  else if (g_str_has_prefix (kind, "png"))
    append_png (out, kind, first, second > 0 ? second : 4);
  else if (g_str_equal (kind, "raw"))
    append_repeated (out, 0xC0 + second, first);
  else if (g_str_equal (kind, "palette"))
    for (guint i = 0; i < 256; i++)
      append_repeated (out, i, 3);
  else if (g_str_equal (kind, "ogg"))
    ac_append_le (out, 0x5367674F | (guint64) first << 32, 8);
  else if (g_str_equal (kind, "dmx"))
    {
      ac_append_le (out, 3 | first << 16 | (guint64) second << 32, 8);
      append_repeated (out, 0x80, 32);
    }
  else if (g_str_equal (kind, "utf16"))
    g_byte_array_append (out, (const guint8 *) "\xFF\xFEp\0r\0i\0n\0t\0'\0\xE9\0'\0", 18);
  else if (g_str_equal (kind, "zeros"))
    for (guint64 i = g_ascii_strtoull (rest, NULL, 10); i > 0; i--)
      g_byte_array_append (out, (const guint8 *) "", 1);
  else if (g_str_equal (kind, "start"))
    g_byte_array_append (out, (const guint8[10]){ [6] = 1 }, 10);
  else if (g_str_equal (kind, "map") || g_str_equal (kind, "zwad"))
    append_wad (out, "MAP01,@udmf", kind[0] == 'z');
  else
    {
      g_assert_cmpstr (kind, ==, "wad");
      append_wad (out, rest, FALSE);
    }
}

AcBlob *
ac_test_content (const char *content)
{
  g_auto (GStrv) words = NULL;
  g_autoptr (GByteArray) out = NULL;

  if (content[0] != '@')
    return ac_test_blob (content);

  words = g_strsplit (content + 1, " ", 2);
  out = g_byte_array_new ();
  append_content (out, words[0], words[1] != NULL ? words[1] : "");
  return ac_blob_new_copy (out->data, out->len);
}

static void
add_lump (AcList **list, const char *folder, const char *lump)
{
  g_auto (GStrv) parts = g_strsplit (lump, "=", 2);
  g_autofree char *name = g_strconcat (folder, parts[0], NULL);

  ac_test_append (list, name, ac_test_content (parts[1] != NULL ? parts[1] : ""));
}

AcList *
ac_test_addon (const char *format, const char *lumps)
{
  static const char *const binary[] = {
    "THINGS=@start",   "LINEDEFS=@zeros 14", "SIDEDEFS=@zeros 30",
    "VERTEXES=@raw 4", "SEGS=@zeros 12",     "SSECTORS=@raw 4",
    "NODES=@raw 28",   "SECTORS=@zeros 26",  NULL
  };
  static const char *const udmf[] = {
    "TEXTMAP=// made by hand\nnamespace = \"srb2\";\nthing { type = 1; } vertex { x = 0; y = 0; }\n"
    "linedef { v1 = 0; v2 = 0; sidefront = 0; } sidedef { sector = 0; } sector { }",
    "ZNODES=XGL3", "ENDMAP", NULL
  };
  g_auto (GStrv) items = g_strsplit (lumps, "|", -1);
  AcList *list = ac_test_list (format, NULL);

  for (char **item = items; *item != NULL; item++)
    {
      char *mark = *item + strcspn (*item, "=@");
      const char *const *map = g_str_equal (mark, "@binary") ? binary : udmf;

      if (*mark != '@')
        {
          add_lump (&list, "", *item);
          continue;
        }
      for (*mark = '\0'; *map != NULL; map++)
        add_lump (&list, *item, *map);
    }
  return list;
}

AcReport *
ac_test_check (AcList *list, const char *game)
{
  g_autoptr (GError) error = NULL;
  AcReport *report = ac_check (list, &(AcCheckOptions){ ac_game_find (game) }, NULL, &error);

  g_assert_no_error (error);
  return report;
}

const char *
ac_test_findings (const AcReport *report)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < report->findings->len; i++)
    {
      const AcFinding *finding = ac_report_at (report, i);

      g_assert_true (g_utf8_validate (finding->message, -1, NULL));
      g_assert_true (finding->fix == NULL || finding->rule->fix_label != NULL);
      g_string_append_printf (text, "%s%s%s%s", i > 0 ? ", " : "", finding->rule->id,
                              finding->path[0] != '\0' ? " " : "", finding->path);
      if (finding->span.line > 0)
        g_string_append_printf (text, ":%u", finding->span.line);
    }
  return ac_test_intern (text->str);
}
