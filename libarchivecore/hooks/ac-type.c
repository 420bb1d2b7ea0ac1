/* Telling what content is. */
#include "hooks/ac-convert.h"
#include "hooks/ac-registry.h"

#include <glib/gi18n-lib.h>

/* From this size on, the shape of the bytes tells raw pixels from text. */
#define LONGEST_WORD 256
/* The indices of a fade mask, or of one colour ramp, lie this close together. */
#define RAMP_SIZE 32

static gboolean
is_text_control (guint8 byte)
{
  /* Tab to carriage return, the end-of-file mark of DOS, and escape. */
  return (byte >= '\t' && byte <= '\r') || byte == 0x1a || byte == 0x1b;
}

/* After the mark, no control characters, and at least one ASCII character, whose zero byte no
 * other text has. */
static gboolean
is_utf16 (const guint8 *head, gsize size)
{
  guint low = head[0] == 0xfe;
  gboolean has_ascii = FALSE;

  if (size < 4 || size % 2 != 0 || head[low] != 0xff || head[!low] != 0xfe)
    return FALSE;

  for (gsize i = 2; i < size; i += 2)
    if (head[i + !low] == 0)
      {
        if (head[i + low] < ' ' && !is_text_control (head[i + low]))
          return FALSE;
        has_ascii = TRUE;
      }
  return has_ascii;
}

static gboolean
text_probe (const AcProbe *probe)
{
  gsize size = probe->head_size;
  guint8 lowest = 255, highest = 0;
  const char *end;

  if (is_utf16 (probe->head, size))
    return TRUE;

  /* Some tools store a text with its terminator. */
  if (size > 4 && size == probe->size && probe->head[size - 1] == 0)
    size--;

  for (gsize i = 0; i < size; i++)
    {
      guint8 byte = probe->head[i];

      if (byte < ' ' && !is_text_control (byte))
        return FALSE;
      lowest = MIN (lowest, byte);
      highest = MAX (highest, byte);
    }

  if (size < LONGEST_WORD)
    return TRUE;
  if (highest - lowest < RAMP_SIZE)
    return FALSE;
  if (lowest <= ' ')
    return TRUE;

  /* One endless word must at least be UTF-8. */
  g_utf8_validate_len ((const char *) probe->head, size, &end);
  return (const guint8 *) end + 4 > probe->head + size;
}

static const AcType unknown_type = { AC_TYPE_UNKNOWN, N_ ("Data"), "lmp", AC_KIND_DATA };
static const AcType empty_type = { AC_TYPE_EMPTY, N_ ("Marker"), "lmp", AC_KIND_MARKER };
static const AcType folder_type = { AC_TYPE_FOLDER, N_ ("Folder"), "", AC_KIND_MARKER };
static const AcType text_type = {
  AC_TYPE_TEXT, N_ ("Text"), "txt", AC_KIND_TEXT, text_probe, TRUE
};

void
ac_type_add_hooks (void)
{
  ac_hooks_add_type (&unknown_type, AC_HOOK_BUILT_IN);
  ac_hooks_add_type (&empty_type, AC_HOOK_BUILT_IN);
  ac_hooks_add_type (&folder_type, AC_HOOK_BUILT_IN);
  /* The first of the guesses, so that a text of just the right size is no raw picture. */
  ac_hooks_add_type (&text_type, AC_HOOK_BUILT_IN);
}

const AcType *
ac_type_find (const char *mime)
{
  if (mime == NULL)
    return NULL;

  AC_FOR_EACH_HOOK (hook, AC_HOOK_TYPE)
  if (g_str_equal (hook->id, mime))
    return hook->type;
  return NULL;
}

GBytes *
ac_probe_read (AcProbe *probe, AcBlob *blob, GError **error)
{
  GBytes *head = ac_blob_read_head (blob, AC_PROBE_SIZE, error);

  if (head == NULL)
    return NULL;

  *probe = (AcProbe){ .size = ac_blob_get_size (blob), .blob = blob };
  probe->head = g_bytes_get_data (head, &probe->head_size);
  if (probe->head == NULL)
    probe->head = (const guint8 *) "";
  return head;
}

static const AcType *
find_recognising (const AcProbe *probe, gboolean weak)
{
  AC_FOR_EACH_HOOK (hook, AC_HOOK_TYPE)
  if (!hook->type->weak == !weak && ac_hook_recognises (hook, probe))
    return hook->type;
  return NULL;
}

static const AcType *
detect (AcBlob *blob)
{
  AcList *list = ac_blob_get_list (blob);
  g_autoptr (GBytes) head = NULL;
  const AcType *type = NULL;
  AcProbe probe;

  /* Reading an edited nested archive would write it out. */
  if (list != NULL)
    type = ac_type_find (list->wrapper != NULL ? list->wrapper->type : list->format->type);
  if (type != NULL)
    return type;
  if (ac_blob_get_size (blob) == 0)
    return &empty_type;

  head = ac_probe_read (&probe, blob, NULL);
  if (head == NULL)
    return &unknown_type;

  type = find_recognising (&probe, FALSE);
  if (type == NULL)
    type = find_recognising (&probe, TRUE);
  return type != NULL ? type : &unknown_type;
}

const AcType *
ac_blob_peek_type (AcBlob *blob)
{
  return ac_blob_get_memo (blob, &unknown_type);
}

const AcType *
ac_blob_get_type (AcBlob *blob)
{
  const AcType *type = ac_blob_peek_type (blob);

  return type != NULL ? type
                      : ac_blob_set_memo (blob, &unknown_type, (gpointer) detect (blob), NULL);
}
