/* SDL's audio calls, loaded at the first play: linking SDL would add a twentieth to every launch.
 */
#pragma once

#include <SDL.h>
#include <gio/gio.h>

typedef struct
{
  __typeof__ (SDL_CloseAudioDevice) *CloseAudioDevice;
  __typeof__ (SDL_GetAudioDeviceStatus) *GetAudioDeviceStatus;
  __typeof__ (SDL_GetError) *GetError;
  __typeof__ (SDL_InitSubSystem) *InitSubSystem;
  __typeof__ (SDL_OpenAudioDevice) *OpenAudioDevice;
  __typeof__ (SDL_PauseAudioDevice) *PauseAudioDevice;
  __typeof__ (SDL_Quit) *Quit;
  __typeof__ (SDL_SetHint) *SetHint;
  __typeof__ (SDL_TLSCleanup) *TLSCleanup;
  __typeof__ (SDL_WasInit) *WasInit;
} LsSdl;

/* Lent for good, and from any thread. */
const LsSdl *ls_sdl_load (GError **error);
