/* The built-in hooks, in the order in which they are tried. */
#include "ac-init.h"

#include "codecs/ac-codecs.h"
#include "codecs/ac-deflate.h"
#include "formats/ac-formats.h"
#include "formats/ac-id-formats.h"
#include "hooks/ac-plugins.h"
#include "media/map/ac-map-hooks.h"
#include "media/mesh/ac-mesh-hooks.h"
#include "media/picture/ac-colormap-source.h"
#include "media/picture/ac-picture-hooks.h"
#include "media/picture/ac-quake.h"
#include "media/sound/ac-sound-hooks.h"
#include "model/ac-os.h"

#include <glib/gi18n-lib.h>
#include <locale.h>

static const AcFormat *const formats[] = {
  &ac_format_zip, &ac_format_wad, &ac_format_zwad, &ac_format_pak, &ac_format_wad2, &ac_format_wad3,
};

static const AcCodec *const codecs[] = {
  &ac_codec_deflate,
  &ac_codec_bzip2,
  &ac_codec_gzip,
  &ac_codec_lzf,
};

static gpointer
add_hooks (gpointer unused)
{
  ac_type_add_hooks ();
  for (guint i = 0; i < G_N_ELEMENTS (formats); i++)
    ac_hooks_add_format (formats[i], AC_HOOK_BUILT_IN);

  ac_picture_add_hooks ();
  ac_quake_add_hooks ();
  ac_sound_add_hooks ();
  ac_map_add_hooks ();
  ac_mesh_add_hooks ();
  ac_hooks_add_source (&ac_source_colormap, AC_HOOK_BUILT_IN);

  /* After the music types, because a VGZ is a gzip file too. */
  for (guint i = 0; i < G_N_ELEMENTS (codecs); i++)
    ac_hooks_add_codec (codecs[i], AC_HOOK_BUILT_IN);

  ac_plugins_scan ();
  return NULL;
}

void
ac_init (void)
{
  static GOnce once = G_ONCE_INIT;

  g_once (&once, add_hooks, NULL);
}

GStrv
ac_init_program (char **argv)
{
  g_autofree char *translations = ac_os_dup_installed (LUMPSMITH_LOCALE_DIR);

  (void) setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, translations);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
  return ac_os_start_program (argv);
}
