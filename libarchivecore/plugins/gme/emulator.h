/* What the plug-in and the program gme-emulator say to each other. Chip music is a program for
 * another processor, and a damaged one can crash the emulator, so that runs in its own process.
 * Both ends are built together, so the structures travel as they lie in memory. */
#pragma once

#include <stdint.h>

#define EMULATOR_PROGRAM "gme-emulator"
#define EMULATOR_MAX_FRAMES 2048
#define EMULATOR_TEXT_SIZE 256

typedef enum
{
  EMULATOR_LOAD,        /* this many bytes follow; `value` in the reply counts the tracks */
  EMULATOR_DESCRIBE,    /* this track; an EmulatorTrack follows the reply */
  EMULATOR_START,       /* this track, which ends if it falls silent */
  EMULATOR_START_TIMED, /* this track, of which silence is a part */
  EMULATOR_PLAY,        /* this many frames; `value` frames of 16-bit stereo follow the reply */
  EMULATOR_SEEK,        /* to this frame */
} EmulatorVerb;

typedef struct
{
  int32_t verb;
  int32_t number;
} EmulatorRequest;

/* The program also sends one when it starts. Nothing follows one with a fault. */
typedef struct
{
  int32_t value;
  int32_t ended;
  char fault[EMULATOR_TEXT_SIZE]; /* empty on success */
} EmulatorReply;

enum
{
  EMULATOR_TITLE,
  EMULATOR_ARTIST,
  EMULATOR_ALBUM,
  EMULATOR_SYSTEM,
  EMULATOR_COPYRIGHT,
  EMULATOR_COMMENT,
  EMULATOR_N_TAGS
};

typedef struct
{
  /* In milliseconds; negative if unknown. */
  int32_t length;
  int32_t intro_length;
  int32_t loop_length;
  char tags[EMULATOR_N_TAGS][EMULATOR_TEXT_SIZE];
} EmulatorTrack;
