/* The built-in hooks, in the order in which they are tried. */
#include "ac-init.h"

#include "codecs/ac-deflate.h"
#include "formats/ac-formats.h"
#include "hooks/ac-plugins.h"
#include "media/map/ac-map-hooks.h"
#include "media/picture/ac-picture-hooks.h"
#include "media/sound/ac-sound-hooks.h"

static const AcFormat *const formats[] = { &ac_format_zip, &ac_format_wad };
static const AcCodec *const codecs[] = { &ac_codec_deflate };

static gpointer
add_hooks (gpointer unused)
{
  ac_type_add_hooks ();
  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    ac_hooks_add_format (formats[i], AC_HOOK_BUILT_IN);
  for (guint i = 0; i < G_N_ELEMENTS (codecs); i++)
    ac_hooks_add_codec (codecs[i], AC_HOOK_BUILT_IN);

  ac_picture_add_hooks ();
  ac_sound_add_hooks ();
  ac_map_add_hooks ();

  ac_plugins_scan ();
  return NULL;
}

void
ac_init (void)
{
  static GOnce once = G_ONCE_INIT;

  g_once (&once, add_hooks, NULL);
}
