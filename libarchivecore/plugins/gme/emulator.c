/* gme-emulator RATE: answers requests on standard input until it closes. See emulator.h. */
#include "emulator.h"

#include "model/ac-os.h"

#include <gme/gme.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct
{
  EmulatorReply reply;
  size_t size; /* of what follows it */
  union
  {
    EmulatorTrack track;
    short frames[2 * EMULATOR_MAX_FRAMES];
  };
} Answer;

static Music_Emu *emu;

static void
copy_text (char *field, const char *text)
{
  g_strlcpy (field, text != NULL ? text : "", EMULATOR_TEXT_SIZE);
}

static gme_err_t
load (int size, int rate, Answer *answer)
{
  g_autofree void *file = g_malloc (size);
  gme_err_t fault;

  if (fread (file, 1, size, stdin) != (size_t) size)
    _Exit (EXIT_FAILURE);

  fault = gme_open_data (file, size, &emu, rate);
  answer->reply.value = fault == NULL ? gme_track_count (emu) : 0;
  return fault;
}

static gme_err_t
describe (int number, Answer *answer)
{
  EmulatorTrack *track = &answer->track;
  gme_info_t *info = NULL;
  gme_err_t fault = gme_track_info (emu, &info, number);

  if (fault != NULL)
    return fault;

  *track = (EmulatorTrack){ info->length, info->intro_length, info->loop_length };
  copy_text (track->tags[EMULATOR_TITLE], info->song);
  copy_text (track->tags[EMULATOR_ARTIST], info->author);
  copy_text (track->tags[EMULATOR_ALBUM], info->game);
  copy_text (track->tags[EMULATOR_SYSTEM], info->system);
  copy_text (track->tags[EMULATOR_COPYRIGHT], info->copyright);
  copy_text (track->tags[EMULATOR_COMMENT], info->comment);
  answer->size = sizeof *track;
  gme_free_info (info);
  return NULL;
}

static gme_err_t
play (int count, Answer *answer)
{
  if (gme_track_ended (emu))
    return NULL;

  answer->reply.value = MIN (count, EMULATOR_MAX_FRAMES);
  answer->size = 2 * sizeof (short) * answer->reply.value;
  return gme_play (emu, 2 * answer->reply.value, answer->frames);
}

static gme_err_t
serve (const EmulatorRequest *request, int rate, Answer *answer)
{
  switch (request->verb)
    {
    case EMULATOR_LOAD:
      return load (request->number, rate, answer);
    case EMULATOR_DESCRIBE:
      return describe (request->number, answer);
    case EMULATOR_PLAY:
      return play (request->number, answer);
    case EMULATOR_SEEK:
      return gme_seek_samples (emu, 2 * request->number);
    default:
      gme_ignore_silence (emu, request->verb == EMULATOR_START_TIMED);
      gme_set_autoload_playback_limit (emu, 0);
      return gme_start_track (emu, request->number);
    }
}

static int
send_answer (const Answer *answer)
{
  size_t size = answer->reply.fault[0] == '\0' ? answer->size : 0;

  return fwrite (&answer->reply, sizeof answer->reply, 1, stdout) == 1
         && fwrite (answer->frames, 1, size, stdout) == size && fflush (stdout) == 0;
}

int
main (int argc, char **argv)
{
  int rate = argc == 2 ? (int) strtol (argv[1], NULL, 10) : 0;
  Answer answer = { 0 };
  EmulatorRequest request;

  g_strfreev (ac_os_start_program (argv));
  if (rate <= 0)
    return EXIT_FAILURE;

  while (send_answer (&answer) && fread (&request, sizeof request, 1, stdin) == 1)
    {
      answer = (Answer){ 0 };
      copy_text (answer.reply.fault, serve (&request, rate, &answer));
      answer.reply.ended = emu == NULL || gme_track_ended (emu);
    }
  gme_delete (emu);
  return EXIT_SUCCESS;
}
