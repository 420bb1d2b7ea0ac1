#include "media/sound/ac-sound-types.h"

#include "media/sound/ac-dmx.h"
#include "media/sound/ac-ogg.h"
#include "model/ac-cursor.h"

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

/* The size of the MPEG layer III frame with this header, or 0. */
static guint
mp3_frame_size (const guint8 *header)
{
  static const guint16 bit_rates[2][16] = {
    { 0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160 },
    { 0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320 },
  };
  static const guint16 rates[4][4] = {
    { 11025, 12000, 8000 }, { 0 }, { 22050, 24000, 16000 }, { 44100, 48000, 32000 }
  };
  guint version = header[1] >> 3 & 3;
  guint rate = rates[version][header[2] >> 2 & 3];
  guint bit_rate = bit_rates[version == 3][header[2] >> 4];

  if (header[0] != 0xff || (header[1] & 0xe6) != 0xe2 || rate == 0 || bit_rate == 0)
    return 0;
  return (version == 3 ? 144000 : 72000) * bit_rate / rate + (header[2] >> 1 & 1);
}

/* Without a tag there is no signature, so every frame in sight must lead to another. */
static gboolean
probe_mp3 (const AcProbe *probe)
{
  guint frames = 0;

  if (HAS (0, "ID3") && probe->head_size >= 10 && probe->head[3] >= 2 && probe->head[3] <= 4)
    return TRUE;

  for (gsize at = 0, size; at + 4 <= probe->head_size && !HAS (at, "TAG"); at += size, frames++)
    if ((size = mp3_frame_size (probe->head + at)) == 0)
      return FALSE;
  return frames >= 2;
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
  { AC_TYPE_MP3, "MP3", "mp3", AC_KIND_SOUND, probe_mp3, .weak = TRUE },
  { NULL },
};

gboolean
ac_type_is_audio (const AcType *type)
{
  return type->kind == AC_KIND_SOUND || type->kind == AC_KIND_MUSIC;
}
