/* GTK reads the keyboard's layout from a DLL, and Wine has none. This one knows letters, digits
 * and the space bar. The layouts are those of Windows' kbd.h. */
#include <windows.h>

typedef struct
{
  BYTE key, attributes;
  WCHAR plain, shifted;
} Key;

static BYTE modifier_keys[] = { VK_SHIFT, 1, VK_CONTROL, 2, VK_MENU, 4, 0, 0 };
static Key keys[40];
static struct
{
  BYTE *keys;
  WORD highest;
  BYTE columns[2];
} modifiers = { modifier_keys, 1, { 0, 1 } };
static struct
{
  Key *keys;
  BYTE columns, size;
} tables[2] = { { keys, 2, sizeof (Key) } };
static void *layout[16] = { &modifiers, tables };

__declspec(dllexport) void *KbdLayerDescriptor (void);

void *
KbdLayerDescriptor (void)
{
  static const char names[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 ";

  for (int i = 0; names[i] != '\0'; i++)
    keys[i] = (Key){ names[i], names[i] >= 'A', names[i] | 0x20, names[i] };
  return layout;
}
