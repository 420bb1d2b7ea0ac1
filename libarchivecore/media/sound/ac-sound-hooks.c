#include "media/sound/ac-sound-hooks.h"

void
ac_sound_add_hooks (void)
{
}
