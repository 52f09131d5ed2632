/* Debug drawing: Wits says what to draw, and this draws it with SDL. */
#ifndef HEIST_OVERLAY_H
#define HEIST_OVERLAY_H

#include "screen.h"

/* `selected`, which may be WITS_NONE, gets every layer. */
void overlay_draw(SDL_Renderer *renderer, wits_runtime *ai, uint64_t layers, wits_id selected);

#endif
