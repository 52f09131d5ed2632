/* The game's own picture: the level, the people in it, and the panel below. */
#ifndef HEIST_SCENE_H
#define HEIST_SCENE_H

#include "screen.h"

void scene_draw(SDL_Renderer *renderer, const game *play);

/* `text` may have several lines. */
void scene_draw_panel(SDL_Renderer *renderer, const game *play, const char *text, bool is_fault);

#endif
