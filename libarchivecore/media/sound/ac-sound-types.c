#include "media/sound/ac-sound-types.h"

#include "media/sound/ac-dmx.h"
#include "media/sound/ac-mp3.h"
#include "media/sound/ac-ogg.h"
#include "model/ac-cursor.h"

#include <glib/gi18n-lib.h>
#include <zlib.h>

static gboolean
has_bytes (const AcProbe *probe, gsize offset, const char *bytes, gsize size)
{
  return probe->head_size >= offset + size && memcmp (probe->head + offset, bytes, size) == 0;
}

#define HAS(offset, literal) has_bytes (probe, (offset), (literal), sizeof (literal) - 1)

/* A signature of a few letters could also open a text, which has no zero bytes. */
static gboolean
is_binary (const AcProbe *probe)
{
  return memchr (probe->head, 0, probe->head_size) != NULL;
}

static gboolean
probe_wav (const AcProbe *probe)
{
  return HAS (0, "RIFF") && HAS (8, "WAVE");
}

static gboolean
probe_vorbis (const AcProbe *probe)
{
  return ac_ogg_find_codec (probe->head, probe->head_size) == AC_OGG_VORBIS;
}

static gboolean
probe_opus (const AcProbe *probe)
{
  return ac_ogg_find_codec (probe->head, probe->head_size) == AC_OGG_OPUS;
}

static gboolean
probe_flac (const AcProbe *probe)
{
  return HAS (0, "fLaC") && is_binary (probe);
}

static gboolean
probe_aiff (const AcProbe *probe)
{
  return HAS (0, "FORM") && (HAS (8, "AIFF") || HAS (8, "AIFC"));
}

static gboolean
probe_voc (const AcProbe *probe)
{
  return HAS (0, "Creative Voice File\x1a");
}

static gboolean
probe_midi (const AcProbe *probe)
{
  return HAS (0, "MThd\0") || (HAS (0, "RIFF") && HAS (8, "RMID"));
}

static gboolean
probe_mus (const AcProbe *probe)
{
  return HAS (0, "MUS\x1a");
}

static gboolean
probe_xm (const AcProbe *probe)
{
  return HAS (0, "Extended Module: ") && is_binary (probe);
}

static gboolean
probe_it (const AcProbe *probe)
{
  return HAS (0, "IMPM") && is_binary (probe);
}

static gboolean
probe_s3m (const AcProbe *probe)
{
  return HAS (44, "SCRM") && HAS (29, "\x10");
}

static gboolean
probe_vgm (const AcProbe *probe)
{
  return HAS (0, "Vgm ") && is_binary (probe);
}

static gboolean
probe_spc (const AcProbe *probe)
{
  return HAS (0, "SNES-SPC700 Sound File Data");
}

static gboolean
probe_nsf (const AcProbe *probe)
{
  return HAS (0, "NESM\x1a") || (HAS (0, "NSFE") && is_binary (probe));
}

static gboolean
probe_other_chip (const AcProbe *probe)
{
  return HAS (0, "GBS\x01") || HAS (0, "ZXAYEMUL") || HAS (0, "SAP\r\nAUTHOR")
         || ((HAS (0, "GYMX") || HAS (0, "HESM") || HAS (0, "KSCC") || HAS (0, "KSSX"))
             && is_binary (probe));
}

static gboolean
probe_other_tracker (const AcProbe *probe)
{
  return (HAS (0, "MTM\x10") || HAS (0, "OKTASONG") || HAS (0, "MMD0") || HAS (0, "MMD1")
          || HAS (0, "MMD2") || HAS (0, "MMD3") || HAS (0, "MAS_UTrack_V") || HAS (0, "FAR\xfe")
          || HAS (0, "DBM0") || HAS (0, "DMDL") || HAS (0, "DDMF") || HAS (0, "MT20")
          || HAS (0, "PSM ") || HAS (0, "MO3") || HAS (0, "tpm.") || HAS (0, "MUSE")
          || HAS (20, "!Scream!\x1a") || HAS (44, "PTMF"))
         && is_binary (probe);
}

static gboolean
probe_mod (const AcProbe *probe)
{
  const guint8 *mark;

  if (probe->head_size < 1084 || probe->head[950] == 0 || probe->head[950] > 128)
    return FALSE;

  mark = probe->head + 1080;
  return (HAS (1080, "M.K.") || HAS (1080, "M!K!") || HAS (1080, "FLT4") || HAS (1080, "FLT8")
          || HAS (1080, "CD81") || HAS (1080, "OCTA")
          || (g_ascii_isdigit (mark[0])
              && (HAS (1081, "CHN") || (g_ascii_isdigit (mark[1]) && HAS (1082, "CH")))))
         && is_binary (probe);
}

static gboolean
probe_vgz (const AcProbe *probe)
{
  guint8 start[4] = { 0 };
  z_stream stream = { .next_in = (Bytef *) probe->head,
                      .avail_in = probe->head_size,
                      .next_out = start,
                      .avail_out = sizeof start };

  if (!HAS (0, "\x1f\x8b") || inflateInit2 (&stream, 16 + MAX_WBITS) != Z_OK)
    return FALSE;

  inflate (&stream, Z_SYNC_FLUSH);
  inflateEnd (&stream);
  return memcmp (start, "Vgm ", 4) == 0;
}

const AcType ac_sound_types[] = {
  { AC_TYPE_WAV, "WAV", "wav", AC_KIND_SOUND, probe_wav },
  { AC_TYPE_OGG, "Ogg Vorbis", "ogg", AC_KIND_SOUND, probe_vorbis },
  { AC_TYPE_OPUS, "Opus", "opus", AC_KIND_SOUND, probe_opus },
  { AC_TYPE_FLAC, "FLAC", "flac", AC_KIND_SOUND, probe_flac },
  { AC_TYPE_AIFF, "AIFF", "aiff", AC_KIND_SOUND, probe_aiff },
  { AC_TYPE_VOC, "VOC", "voc", AC_KIND_SOUND, probe_voc },
  { AC_TYPE_DMX, "Doom sound", "lmp", AC_KIND_SOUND, ac_dmx_probe },
  { AC_TYPE_MIDI, "MIDI", "mid", AC_KIND_MUSIC, probe_midi },
  { AC_TYPE_MUS, "MUS", "mus", AC_KIND_MUSIC, probe_mus },
  { "audio/x-xm", "XM module", "xm", AC_KIND_MUSIC, probe_xm },
  { "audio/x-it", "IT module", "it", AC_KIND_MUSIC, probe_it },
  { "audio/x-s3m", "S3M module", "s3m", AC_KIND_MUSIC, probe_s3m },
  { "audio/x-mod", "MOD module", "mod", AC_KIND_MUSIC, probe_mod },
  { AC_TYPE_VGM, "VGM", "vgm", AC_KIND_MUSIC, probe_vgm },
  { AC_TYPE_VGZ, "VGZ", "vgz", AC_KIND_MUSIC, probe_vgz },
  { "audio/x-spc", "SPC", "spc", AC_KIND_MUSIC, probe_spc },
  { "audio/x-nsf", "NSF", "nsf", AC_KIND_MUSIC, probe_nsf },
  { "audio/x-chip-music", "Chip music", "lmp", AC_KIND_MUSIC, probe_other_chip, .weak = TRUE },
  { "audio/x-tracker-module", "Tracker module", "lmp", AC_KIND_MUSIC, probe_other_tracker,
    .weak = TRUE },
  { AC_TYPE_MP3, "MP3", "mp3", AC_KIND_SOUND, ac_mp3_probe, .weak = TRUE },
  { NULL },
};

gboolean
ac_type_is_audio (const AcType *type)
{
  return type->kind == AC_KIND_SOUND || type->kind == AC_KIND_MUSIC;
}

const char *
ac_wav_find_strict_fault (GBytes *wav)
{
  gsize size;
  const guint8 *data = g_bytes_get_data (wav, &size);
  guint64 end = size >= 12 ? (guint64) ac_le32 (data + 4) + 8 : G_MAXUINT64;

  for (guint64 at = 12; end <= size && at + 8 + 16 <= size && at < end;
       at += 8 + (((guint64) ac_le32 (data + at + 4) + 1) & ~(guint64) 1))
    if (memcmp (data + at, "fmt ", 4) == 0)
      return ac_le16 (data + at + 8) == 1
                     && (ac_le16 (data + at + 22) == 8 || ac_le16 (data + at + 22) == 16)
                 ? NULL
                 : _ ("Its samples are not plain ones of 8 or 16 bits.");
  return end > size ? _ ("Its header says that it is longer than it is.")
                    : _ ("It does not say how its samples are stored.");
}
