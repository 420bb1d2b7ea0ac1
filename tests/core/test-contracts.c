/* What GIO and the system may do by their documentation, though they seldom do. */
#include "ac-test-document.h"

#include "hooks/ac-wrapper.h"
#include "model/ac-blob-private.h"
#include "model/ac-interfaces.h"
#include "model/ac-os.h"

#include <errno.h>
#include <signal.h>
#include <unistd.h>

static GConverter *
new_recoder (void)
{
  return G_CONVERTER (g_charset_converter_new ("UTF-16LE", "UTF-8", NULL));
}

/* Three-byte characters straddle every buffer's end, so the decoder has to ask for more. */
static void
test_decoder_asks_for_more (void)
{
  static const AcCodec codec = { .id = "recoder", .new_decoder = new_recoder };
  const gsize count = 100000;
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GString) wanted = g_string_new (NULL);
  g_autoptr (AcBlob) packed = NULL;
  g_autoptr (AcBlob) blob = NULL;
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (GError) error = NULL;

  for (gsize i = 0; i < count; i++)
    {
      g_string_append (text, "€");
      g_string_append (wanted, "\xac\x20");
    }
  packed = ac_test_blob (text->str);
  blob = ac_blob_new_packed (packed, &(AcPacking){ .codec = &codec, .packed_size = text->len },
                             wanted->len);
  bytes = ac_blob_read (blob, &error);
  g_assert_no_error (error);
  g_assert_cmpmem (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), wanted->str,
                   wanted->len);
}

#define BLOCK_SIZE 1000000

/* A decoder that makes a block of each byte, and cannot hand over part of one. */
G_DECLARE_FINAL_TYPE (Blocks, blocks, TEST, BLOCKS, GObject)

struct _Blocks
{
  GObject parent_instance;
};

static GConverterResult
blocks_convert (GConverter *converter, const void *input, gsize input_size, void *output,
                gsize output_size, GConverterFlags flags, gsize *taken, gsize *made, GError **error)
{
  if (output_size < BLOCK_SIZE)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE, "No room for a block");
      return G_CONVERTER_ERROR;
    }
  memset (output, *(const char *) input, BLOCK_SIZE);
  *taken = 1;
  *made = BLOCK_SIZE;
  return G_CONVERTER_FINISHED;
}

static void
blocks_reset (GConverter *converter)
{
}

static void
blocks_converter_init (GConverterIface *iface)
{
  iface->convert = blocks_convert;
  iface->reset = blocks_reset;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (Blocks, blocks, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_CONVERTER, blocks_converter_init))

static void
blocks_class_init (BlocksClass *klass)
{
}

static void
blocks_init (Blocks *self)
{
}

static GConverter *
new_blocks (void)
{
  return g_object_new (blocks_get_type (), NULL);
}

static void
test_decoder_asks_for_room (void)
{
  static const AcCodec codec = { .id = "blocks", .new_decoder = new_blocks };
  g_autoptr (AcBlob) file = ac_blob_new_copy ("ab\0\0", 4);
  g_autoptr (GError) error = NULL;
  g_autoptr (AcBlob) unwrapped = ac_wrapper_unwrap (&codec, file, NULL, &error);
  g_autoptr (GBytes) middle = NULL;

  g_assert_no_error (error);
  g_assert_cmpuint (ac_blob_get_size (unwrapped), ==, (guint64) 2 * BLOCK_SIZE);
  middle = ac_blob_read_range (unwrapped, BLOCK_SIZE - 2, 4, NULL);
  g_assert_cmpmem (g_bytes_get_data (middle, NULL), 4, "aabb", 4);
}

#ifdef G_OS_UNIX
static void
test_closed_pipe_is_an_error (void)
{
  gboolean was_held;
  int ends[2];

  (void) signal (SIGPIPE, SIG_DFL);
  g_assert_no_errno (pipe (ends));
  close (ends[0]);
  was_held = ac_os_hold_pipe_signal ();
  g_assert_true (write (ends[1], "x", 1) < 0 && errno == EPIPE);
  ac_os_release_pipe_signal (was_held);
  close (ends[1]);
}
#endif

int
main (int argc, char **argv)
{
  ac_test_init (&argc, &argv);
  g_test_add_func ("/contracts/decoder-asks-for-more", test_decoder_asks_for_more);
  g_test_add_func ("/contracts/decoder-asks-for-room", test_decoder_asks_for_room);
#ifdef G_OS_UNIX
  g_test_add_func ("/contracts/closed-pipe-is-an-error", test_closed_pipe_is_an_error);
#endif
  return g_test_run ();
}
