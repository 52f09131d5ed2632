/* Where things are in the window. */
#ifndef HEIST_SCREEN_H
#define HEIST_SCREEN_H

#include "state.h"

#include <SDL.h>

enum {
    PIXELS = 26, /* to a metre */
    LETTER = 8,  /* pixels, each way */
    PANEL_TOP = LEVEL_HEIGHT * PIXELS,
    SCREEN_WIDTH = LEVEL_WIDTH * PIXELS,
    SCREEN_HEIGHT = PANEL_TOP + 150
};

static inline Sint16 pixels(double metres)
{
    return (Sint16)fmin(fmax(metres * PIXELS, -4000), 4000);
}

/* From 0xRRGGBBAA to the four arguments that SDL2_gfx takes. */
#define RGBA(color) (Uint8)((color) >> 24), (Uint8)((color) >> 16), (Uint8)((color) >> 8), (Uint8)(color)

#endif
