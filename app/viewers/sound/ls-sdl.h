/* SDL's audio calls, loaded at the first play: linking SDL would add a twentieth to every launch.
 */
#pragma once

#include <SDL.h>
#include <gio/gio.h>

#define LS_SDL_CALLS(CALL)                                                                       \
  CALL (CloseAudioDevice)                                                                        \
  CALL (GetAudioDeviceStatus)                                                                    \
  CALL (GetError)                                                                                \
  CALL (InitSubSystem) CALL (OpenAudioDevice) CALL (PauseAudioDevice) CALL (Quit) CALL (SetHint) \
      CALL (TLSCleanup) CALL (WasInit)
#define LS_SDL_FIELD(name) __typeof__ (SDL_##name) *(name);

typedef struct
{
  LS_SDL_CALLS (LS_SDL_FIELD)
} LsSdl;

/* Lent for good, and from any thread. */
const LsSdl *ls_sdl_load (GError **error);
