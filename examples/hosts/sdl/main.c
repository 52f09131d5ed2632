/* The window, the keys and the loop. */
#include "game.h"
#include "overlay.h"
#include "scene.h"
#include "snapshot.h"

#ifdef HAVE_INSPECTOR
#include <wits/inspector.h>
#endif

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SAVE_FILE "heist.save"
#define PICTURE_FILE "heist.bmp"
#define LONGEST_FRAME 0.1 /* seconds; after a stall the game does not race to catch up */

typedef struct options {
    const char *scripts, *recording;
    bool inspect;
} options;

typedef struct app {
    game play;
    SDL_Renderer *renderer;
    struct wits_inspector *inspector; /* NULL without --inspect */
    void *beginning;                  /* a snapshot, for starting again */
    size_t beginning_length;
    controls tapped; /* pressed since the last step, so that a quick tap is not lost */
    size_t selected; /* the body whose reasons are shown; the thief means none */
    bool debugging, paused, wants_picture, over;
    char notice[2048];
    bool notice_is_fault;
} app;

static void notify(app *self, bool is_fault, const char *text)
{
    snprintf(self->notice, sizeof self->notice, "%s", text);
    self->notice_is_fault = is_fault;
    puts(text);
}

static void notify_moment(app *self, const char *verb)
{
    wits_vec3 at = self->play.now.bodies[THIEF].position;
    char text[128];
    snprintf(text, sizeof text, "%s: %.2f s in, at %.2f, %.2f.", verb, wits_time(self->play.ai), at.x, at.y);
    notify(self, false, text);
}

static void hear(void *user, const wits_event *event)
{
    app *self = user;
#ifdef HAVE_INSPECTOR
    wits_inspector_note(self->inspector, event);
#endif
    if (event->type == WITS_EVENT_BARK)
        printf("%s: %s\n", wits_label(self->play.ai, WITS_NONE, wits_reference(event->agent)), event->text);
    else if (event->type == WITS_EVENT_RELOAD)
        notify(self, !event->ok, event->ok ? "Scripts reloaded." : event->message);
    else if (event->type == WITS_EVENT_ERROR)
        notify(self, true, event->message);
}

/* Writes a temporary file first, so that a full disk does not destroy the old save. */
static void quick_save(app *self)
{
    size_t length = 0;
    void *bytes = snapshot_take(&self->play, &length);
    FILE *file = bytes ? fopen(SAVE_FILE ".new", "wb") : NULL;
    bool written = file && fwrite(bytes, 1, length, file) == length;
    written = file && fclose(file) == 0 && written;
    free(bytes);
#ifdef _WIN32
    if (written)
        remove(SAVE_FILE); /* rename does not replace there */
#endif
    if (written && rename(SAVE_FILE ".new", SAVE_FILE) == 0)
        notify_moment(self, "Saved");
    else
        notify(self, true, "Could not write " SAVE_FILE);
}

static void restore(app *self, const void *bytes, size_t length)
{
    const char *fault = bytes ? snapshot_restore(&self->play, bytes, length) : "Could not read " SAVE_FILE;
    if (fault)
        notify(self, true, fault);
    else
        notify_moment(self, "Loaded");
}

static void quick_load(app *self)
{
    size_t length = 0;
    void *bytes = SDL_LoadFile(SAVE_FILE, &length);
    restore(self, bytes, length);
    SDL_free(bytes);
}

static void press(app *self, SDL_Scancode key)
{
    switch (key) {
    case SDL_SCANCODE_ESCAPE:
        self->over = true;
        break;
    case SDL_SCANCODE_E:
        self->tapped.throw_coin = true;
        break;
    case SDL_SCANCODE_P:
        self->paused = !self->paused;
        break;
    case SDL_SCANCODE_R:
        restore(self, self->beginning, self->beginning_length);
        break;
    case SDL_SCANCODE_TAB:
        self->selected = (self->selected + 1) % self->play.now.body_count;
        break;
    case SDL_SCANCODE_F1:
        self->debugging = !self->debugging;
        break;
    case SDL_SCANCODE_F5:
        quick_save(self);
        break;
    case SDL_SCANCODE_F9:
        quick_load(self);
        break;
    case SDL_SCANCODE_F12:
        self->wants_picture = true;
        break;
    default:
        break;
    }
}

static void read_input(app *self)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT)
            self->over = true;
        else if (event.type == SDL_KEYDOWN && !event.key.repeat)
            press(self, event.key.keysym.scancode);
        else if (event.type == SDL_MOUSEBUTTONDOWN && event.button.button == SDL_BUTTON_LEFT)
            self->tapped.shoot = true;
    }
}

static controls take_controls(app *self)
{
    const Uint8 *down = SDL_GetKeyboardState(NULL);
    int x, y;
    controls held = self->tapped;
    self->tapped = (controls){0};
    held.shoot |= (SDL_GetMouseState(&x, &y) & SDL_BUTTON_LMASK) != 0;
    held.aim = wits_vec((double)x / PIXELS, (double)y / PIXELS, 0);
    held.steer = wits_vec(down[SDL_SCANCODE_D] - down[SDL_SCANCODE_A], down[SDL_SCANCODE_S] - down[SDL_SCANCODE_W], 0);
    held.run = down[SDL_SCANCODE_LSHIFT];
    held.crouch = down[SDL_SCANCODE_C];
    return held;
}

static void take_picture(SDL_Renderer *renderer)
{
    SDL_Surface *picture = SDL_CreateRGBSurfaceWithFormat(0, SCREEN_WIDTH, SCREEN_HEIGHT, 24, SDL_PIXELFORMAT_BGR24);
    bool taken = picture &&
                 SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_BGR24, picture->pixels, picture->pitch) == 0 &&
                 SDL_SaveBMP(picture, PICTURE_FILE) == 0;
    puts(taken ? "Wrote " PICTURE_FILE : SDL_GetError());
    SDL_FreeSurface(picture);
}

static void draw(app *self)
{
    game *play = &self->play;
    wits_id selected = self->selected == THIEF ? WITS_NONE : play->now.bodies[self->selected].id;
    uint64_t layers = WITS_LAYER_SPEECH | WITS_LAYER_METERS;
    if (self->debugging)
        layers = WITS_ALL_LAYERS & ~(uint64_t)(WITS_LAYER_BODIES | WITS_LAYER_COVER);
    const char *why = selected && !self->notice_is_fault ? wits_why(play->ai, selected) : NULL;
    scene_draw(self->renderer, play);
    overlay_draw(self->renderer, play->ai, layers, selected);
    scene_draw_panel(self->renderer, play, why ? why : self->notice, self->notice_is_fault);
    if (self->wants_picture)
        take_picture(self->renderer);
    self->wants_picture = false;
    SDL_RenderPresent(self->renderer);
}

static void loop(app *self)
{
    double owed = 0; /* real seconds that the game has not simulated yet */
    for (Uint32 then = SDL_GetTicks(); !self->over; SDL_Delay(5)) {
        Uint32 now = SDL_GetTicks();
        double seconds = fmin((now - then) / 1000.0, LONGEST_FRAME);
        then = now;
        read_input(self);
#ifdef HAVE_INSPECTOR
        seconds = wits_inspector_poll(self->inspector, seconds); /* the page can pause and slow the game */
#endif
        owed += self->paused ? 0 : seconds;
        while (owed >= STEP_SECONDS) {
            controls held = take_controls(self);
            game_step(&self->play, &held, hear, self);
            owed -= STEP_SECONDS;
        }
        draw(self);
    }
}

/* This function and the next return NULL, or an error message. */
static const char *open_tools(app *self, const options *chosen, wits_error *error)
{
    wits_recorder_config recorder = wits_default_recorder_config();
    recorder.path = chosen->recording;
    if (chosen->recording && !wits_record(self->play.ai, &recorder)) /* it stops with the runtime */
        return wits_last_error(self->play.ai);
    if (!chosen->inspect)
        return NULL;
#ifdef HAVE_INSPECTOR
    self->inspector = wits_inspector_open(self->play.ai, self->play.grid, NULL, error);
    if (self->inspector)
        notify(self, false, wits_inspector_address(self->inspector));
#else
    snprintf(error->message, sizeof error->message, "this build has no inspector");
#endif
    return self->inspector ? NULL : error->message;
}

static const char *play_in_window(app *self)
{
    SDL_Window *window = NULL;
    if (SDL_Init(SDL_INIT_VIDEO) ||
        SDL_CreateWindowAndRenderer(SCREEN_WIDTH, SCREEN_HEIGHT, 0, &window, &self->renderer))
        return SDL_GetError();
    SDL_SetWindowTitle(window, "Heist");
    self->beginning = snapshot_take(&self->play, &self->beginning_length);
    loop(self);
    free(self->beginning);
    SDL_DestroyRenderer(self->renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return NULL;
}

static bool read_options(int count, char **words, options *chosen)
{
    for (int i = 1; i < count; i++) {
        if (strcmp(words[i], "--inspect") == 0)
            chosen->inspect = true;
        else if (strcmp(words[i], "--scripts") == 0 && i + 1 < count)
            chosen->scripts = words[++i];
        else if (strcmp(words[i], "--record") == 0 && i + 1 < count)
            chosen->recording = words[++i];
        else
            return false;
    }
    return true;
}

int main(int count, char **words)
{
    options chosen = {.scripts = "ai"};
    if (!read_options(count, words, &chosen)) {
        fputs("usage: heist [--scripts FOLDER] [--record FILE] [--inspect]\n", stderr);
        return 2;
    }
    setvbuf(stdout, NULL, _IONBF, 0);
    app self = {0};
    wits_error error;
    if (!game_open(&self.play, chosen.scripts, &error)) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    const char *fault = open_tools(&self, &chosen, &error);
    if (!fault)
        fault = play_in_window(&self);
    if (fault)
        fprintf(stderr, "%s\n", fault);
#ifdef HAVE_INSPECTOR
    wits_inspector_close(self.inspector);
#endif
    game_close(&self.play);
    return fault ? 1 : 0;
}
