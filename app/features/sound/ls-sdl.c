#include "features/sound/ls-sdl.h"

#include <glib/gi18n.h>
#include <gmodule.h>

#define LIBRARY "libSDL2-2.0.so.0"
#define FIND(name) g_module_symbol (module, "SDL_" #name, (gpointer *) &calls.name)

static gpointer
load (gpointer unused)
{
  static LsSdl calls;
  GModule *module = g_module_open (LIBRARY, G_MODULE_BIND_LAZY | G_MODULE_BIND_LOCAL);
  gboolean found = module != NULL && FIND (CloseAudioDevice) && FIND (GetAudioDeviceStatus)
                   && FIND (GetError) && FIND (InitSubSystem) && FIND (OpenAudioDevice)
                   && FIND (PauseAudioDevice) && FIND (Quit) && FIND (SetHint) && FIND (TLSCleanup)
                   && FIND (WasInit);

  return found ? &calls : NULL;
}

const LsSdl *
ls_sdl_load (GError **error)
{
  static GOnce once = G_ONCE_INIT;
  const LsSdl *calls = g_once (&once, load, NULL);

  if (calls == NULL)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                 _ ("Sound needs %s, which cannot be loaded"), LIBRARY);
  return calls;
}
