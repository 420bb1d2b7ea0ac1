/* The kinds of sound and music, told without loading the plug-ins that play them. */
#pragma once

#include "hooks/ac-convert.h"

#define AC_TYPE_OPUS "audio/opus"
#define AC_TYPE_FLAC "audio/flac"
#define AC_TYPE_MP3 "audio/mpeg"
#define AC_TYPE_AIFF "audio/aiff"
#define AC_TYPE_VOC "audio/x-voc"
#define AC_TYPE_VGM "audio/x-vgm"
#define AC_TYPE_VGZ "audio/x-vgz"

/* In the order that they are tried; the last has no MIME type. */
extern const AcType ac_sound_types[];

/* Why a reader of nothing but whole 8-bit and 16-bit PCM files refuses this WAV, as a translated
 * sentence; else NULL. */
const char *ac_wav_find_strict_fault (GBytes *wav);
/* Sampled or synthesised. */
gboolean ac_type_is_audio (const AcType *type);
