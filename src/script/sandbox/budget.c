/* The limits on a script's work and memory, and the stop that follows when one is passed.
 *
 * The last sixteenth of the memory is a reserve. A script that reaches into it is stopped at its next instruction,
 * which knows its line, and which need not cost the full collection that Lua runs whenever an allocation is refused. */
#include "script/sandbox/budget.h"

#include "script/sandbox/errors.h"
#include "support/specialised.h"

#include <math.h>

enum {
    BIRTH_SIZE = sizeof(uint64_t), /* each block is preceded by an even number that rises with each allocation */
    OWNER_BIT = 1,                 /* is set in that of a userdata from wits_sandbox_new_owner */
    SMALL_BLOCK = 256,             /* bytes; less than a buffer, and than a string that is paid for */
    COPIED_BYTES_PER_WORK = 48,
    CHECKS_PER_DEPTH_CHECK = 64, /* which takes as long as the stack is deep */
    FRAMES_PER_PAYMENT = 2000,
    FRAME_WORK = 70,
    REGISTER_WORK = 4,
    COPIED_BYTES_PER_INSTRUCTION = 512,
    COLLECTOR_PAUSE = 200, /* a cycle starts when memory has grown to this percentage */
    COLLECTOR_SPEED = 100, /* the least that Lua's manual allows: a slower collector may never finish a cycle */
    COLLECTOR_STEP = 6     /* a step is taken each time that two to this power bytes have been allocated */
};

static size_t reserve_of(const sandbox *box)
{
    return box->settings.memory / 16;
}

static bool is_crowded(const sandbox *box)
{
    return box->used > box->settings.memory - reserve_of(box);
}

static void check_at_next_instruction(lua_State *lua)
{
    budget_check_after(sandbox_of(lua), lua, 1);
}

static void *refuse(sandbox *box, const void *block, bool by_heap)
{
    box->call.heap_refused = by_heap;
    /* A block that is being resized may be the stack, which cannot be read just then. */
    if (!block && box->running)
        wits_errors_note_position(box, box->running);
    return NULL;
}

/* `kind` is the type of a new object. */
static void account_for(sandbox *box, size_t kind, size_t size)
{
    box->since_collection += size;
    if (kind == LUA_TSTRING && size >= COPIED_BYTES_PER_INSTRUCTION) {
        box->call.instructions_left -= (int64_t)(size / COPIED_BYTES_PER_INSTRUCTION);
        box->call.work_left -= (int64_t)(size / COPIED_BYTES_PER_WORK);
    }
    if (is_crowded(box) && box->running && !box->call.crowded) {
        box->call.crowded = true;
        check_at_next_instruction(box->running);
    }
}

static uint64_t birth_of(const char *block)
{
    uint64_t birth;
    memcpy(&birth, block - BIRTH_SIZE, BIRTH_SIZE);
    return birth;
}

OUT_OF_LINE static void *free_block(sandbox *box, char *block, size_t size)
{
    if (birth_of(block) & OWNER_BIT)
        box->settings.release(block + box->userdata_offsets[0]);
    box->used -= size + BIRTH_SIZE;
    wits_heap_free(box->memory, block - BIRTH_SIZE, size + BIRTH_SIZE);
    return NULL;
}

static char *give_birth(sandbox *box, char *start)
{
    box->blocks += 2;
    memcpy(start, &box->blocks, BIRTH_SIZE);
    return start + BIRTH_SIZE;
}

OUT_OF_LINE static void *allocate_any(sandbox *box, char *block, size_t old_size, size_t new_size)
{
    size_t held = block ? old_size + BIRTH_SIZE : 0;
    size_t room = box->settings.memory - (box->used - held);
    if (room < BIRTH_SIZE || new_size > room - BIRTH_SIZE)
        return refuse(box, block, false);
    size_t wanted = new_size + BIRTH_SIZE;
    char *start = wits_heap_resize(box->memory, block ? block - BIRTH_SIZE : NULL, held, wanted);
    if (!start)
        return refuse(box, block, true);
    box->used += wanted - held;
    if (wanted > held)
        account_for(box, block ? LUA_TNIL : old_size, wanted - held);
    /* This may be a buffer, whose growth could be refused later. */
    if (!block && new_size >= LUAL_BUFFERSIZE && box->running)
        wits_errors_note_position(box, box->running);
    return give_birth(box, start);
}

/* Nearly every block is new and small, and is asked for when there is plenty of room. */
void *wits_budget_allocate(void *user, void *block, size_t old_size, size_t new_size)
{
    sandbox *box = user;
    if (new_size == 0)
        return block ? free_block(box, block, old_size) : NULL;
    size_t wanted = new_size + BIRTH_SIZE;
    if (block || new_size >= SMALL_BLOCK || box->used + wanted > box->settings.memory - reserve_of(box))
        return allocate_any(box, block, old_size, new_size);
    char *start = wits_heap_alloc(box->memory, wanted);
    if (!start)
        return refuse(box, NULL, true);
    box->used += wanted;
    box->since_collection += wanted;
    return give_birth(box, start);
}

/* Notes the block of a new userdata. */
static void *allocate_and_note(void *user, void *block, size_t old_size, size_t new_size)
{
    char *given = wits_budget_allocate(user, block, old_size, new_size);
    if (!block && old_size == LUA_TUSERDATA)
        ((sandbox *)user)->newest_userdata = given;
    return given;
}

void wits_budget_open(lua_State *lua)
{
    sandbox *box = sandbox_of(lua);
    lua_gc(lua, LUA_GCINC, COLLECTOR_PAUSE, COLLECTOR_SPEED, COLLECTOR_STEP);
    lua_setallocf(lua, allocate_and_note, box);
    for (size_t values = 0; values < COUNT_OF(box->userdata_offsets); values++) {
        const char *content = lua_newuserdatauv(lua, 1, (int)values);
        box->userdata_offsets[values] = (size_t)(content - box->newest_userdata);
        lua_pop(lua, 1);
    }
    lua_setallocf(lua, wits_budget_allocate, box);
}

void *wits_sandbox_new_owner(lua_State *lua, size_t size)
{
    char *content = memset(lua_newuserdatauv(lua, size, 0), 0, size);
    char *block = content - sandbox_of(lua)->userdata_offsets[0];
    uint64_t birth = birth_of(block) | OWNER_BIT;
    memcpy(block - BIRTH_SIZE, &birth, BIRTH_SIZE);
    return content;
}

static const char *block_of_userdata(lua_State *lua, int index)
{
    const size_t *offsets = sandbox_of(lua)->userdata_offsets;
    size_t values = 0;
    for (; lua_getiuservalue(lua, index, (int)values + 1) != LUA_TNONE; values++)
        lua_pop(lua, 1);
    lua_pop(lua, 1);
    size_t offset = values == 0 ? offsets[0] : offsets[1] + (values - 1) * (offsets[2] - offsets[1]);
    return (const char *)lua_touserdata(lua, index) - offset;
}

/* In Lua 5.4 the pointer of a table or a closure is its block, and a thread's block starts with its extra space. */
static const char *block_of(lua_State *lua, int index)
{
    switch (lua_type(lua, index)) {
    case LUA_TTABLE:
        return lua_topointer(lua, index);
    case LUA_TTHREAD:
        return lua_getextraspace(lua_tothread(lua, index));
    case LUA_TUSERDATA:
        return block_of_userdata(lua, index);
    case LUA_TFUNCTION:
        if (lua_iscfunction(lua, index) && !lua_upvalueid(lua, index, 1))
            return NULL;
        return lua_topointer(lua, index);
    default:
        return NULL;
    }
}

uint64_t wits_budget_birth(lua_State *lua, int index)
{
    const char *block = block_of(lua, index);
    return block ? birth_of(block) : 0;
}

int wits_budget_stop(lua_State *lua)
{
    sandbox_of(lua)->call.stopped = true;
    check_at_next_instruction(lua);
    lua_pushnil(lua);
    return lua_error(lua);
}

void wits_budget_pass_on(lua_State *lua, int status)
{
    sandbox *box = sandbox_of(lua);
    if (status == LUA_ERRMEM) {
        if (!box->call.noted.file)
            wits_errors_note_position(box, lua);
        wits_errors_note_no_memory(box);
    }
    if (box->call.stopped)
        wits_budget_stop(lua);
}

/* A full collection is run only if it could free a fair amount, so that a state which is full fails quickly. What the
 * collecting call held at the time may be garbage by a later call, which therefore gets one more. */
static void collect_if_worthwhile(sandbox *box, lua_State *lua)
{
    bool allocated_much = box->since_collection >= reserve_of(box) / 2;
    if (!allocated_much && (!box->may_collect_again || box->call.collected))
        return;
    lua_gc(lua, LUA_GCCOLLECT);
    box->since_collection = 0;
    box->may_collect_again = allocated_much;
    box->call.collected = true;
}

static void make_room_or_stop(sandbox *box, lua_State *lua)
{
    if (is_crowded(box))
        collect_if_worthwhile(box, lua);
    box->call.crowded = false;
    if (!is_crowded(box))
        return;
    box->call.heap_refused = false;
    wits_budget_pass_on(lua, LUA_ERRMEM);
}

static void stop_for_running_long(sandbox *box, lua_State *lua)
{
    call_state *call = &box->call;
    const char *what = box->loading ? "file" : "callback";
    if (call->stopped)
        wits_budget_stop(lua);
    wits_errors_note_position(box, lua);
    wits_errors_start(box, call->noted);
    call->ran_away = !call->rationed;
    if (call->rationed)
        wits_errors_add(box,
                        "was stopped after %lu instructions, because the scripts are far past this tick's budget "
                        "(config.instructions_per_tick)",
                        (unsigned long)call->instructions);
    else if (call->instructions_left < 0)
        wits_errors_add(box, "ran past the budget of %lu instructions for one %s (is there an endless loop?)",
                        (unsigned long)call->instructions, what);
    else
        wits_errors_add(box,
                        "ran past the budget for one %s: its calls did the work of %llu instructions (is there an "
                        "endless loop or recursion, or a query in a loop?)",
                        what, (unsigned long long)budget_work_for(call->instructions));
    wits_budget_stop(lua);
}

static int64_t bounded(uint64_t price)
{
    return (int64_t)(price < UINT64_C(1) << 40 ? price : UINT64_C(1) << 40);
}

void wits_budget_charge(lua_State *lua, uint64_t instructions)
{
    sandbox *box = sandbox_of(lua);
    if (box->call.stopped)
        wits_budget_stop(lua);
    box->call.instructions_left -= bounded(instructions);
    if (box->call.instructions_left < 0 || box->call.work_left < 0)
        stop_for_running_long(box, lua);
}

void wits_sandbox_pay(lua_State *lua, uint64_t work)
{
    sandbox *box = sandbox_of(lua);
    box->call.work_left -= bounded(work);
    if (box->call.work_left < 0)
        stop_for_running_long(box, lua);
}

void wits_sandbox_pay_for_hint(lua_State *lua, const char *typed, uint32_t names)
{
    size_t length = strlen(typed);
    wits_sandbox_pay(lua, (uint64_t)names * (length <= 64 ? 10 + 5 * length : 10 + length / 128));
}

uint64_t wits_sandbox_work_left(lua_State *lua)
{
    int64_t left = sandbox_of(lua)->call.work_left;
    return left > 0 ? (uint64_t)left : 0;
}

uint64_t wits_sandbox_spent(const sandbox *box)
{
    const call_state *call = &box->call;
    int64_t work = call->rationed ? call->instructions : budget_work_for(call->instructions);
    /* A refused payment is for work that was never done. */
    int64_t paid = work - (call->work_left > 0 ? call->work_left : 0);
    int64_t run = call->instructions - (call->instructions_left > 0 ? call->instructions_left : 0);
    return (uint64_t)(paid + run);
}

/* The C library works with integers as long as the exponent is large. */
void wits_budget_pay_for_digits(lua_State *lua, double number, unsigned digits)
{
    int exponent = 0;
    if (isfinite(number))
        frexp(number, &exponent);
    uint64_t length = (uint64_t)(exponent < 0 ? -exponent : exponent);
    wits_sandbox_pay(lua, 30 + length / 16 + digits * (512 + length) / 256);
}

void wits_budget_pay_for_number(lua_State *lua, int index)
{
    if (lua_isinteger(lua, index))
        wits_sandbox_pay(lua, 20);
    else if (lua_type(lua, index) == LUA_TNUMBER)
        wits_budget_pay_for_digits(lua, lua_tonumber(lua, index), 14);
}

void wits_sandbox_enter(lua_State *lua, frame_size size)
{
    sandbox *box = sandbox_of(lua);
    if (box->nesting + size > MOST_NESTING)
        luaL_error(lua, "stack overflow: calls through library functions are nested too deeply");
    box->nesting += size;
}

void wits_sandbox_leave(lua_State *lua, frame_size size)
{
    sandbox_of(lua)->nesting -= size;
}

/* A call that deepens the stack takes memory, which costs far more than its few instructions. The allocator cannot
 * charge for that, since whether the stack has to grow depends on the collector. */
static void pay_for_depth(sandbox *box, lua_State *lua)
{
    lua_Debug frame;
    while (lua_getstack(lua, box->call.paid_depth + FRAMES_PER_PAYMENT, &frame)) {
        box->call.paid_depth += FRAMES_PER_PAYMENT;
        wits_sandbox_pay(lua, FRAMES_PER_PAYMENT * (FRAME_WORK + REGISTER_WORK * (uint64_t)lua_gettop(lua)));
    }
}

void wits_budget_hook(lua_State *lua, lua_Debug *event)
{
    sandbox *box = sandbox_of(lua);
    if (event->event != LUA_HOOKCOUNT) {
        if (box->watcher.hear && lua == box->lua)
            box->watcher.hear(box->watcher.user, lua, event);
        return;
    }
    int counted = lua_gethookcount(lua);
    /* An early first check is paid for by the next, so that a call costs the same however full the memory is. */
    if (counted > 1 || box->call.crowded || box->call.stopped)
        wits_budget_charge(lua, HOOK_INTERVAL);
    if (counted > 1 && !box->loading && ++box->call.checks % CHECKS_PER_DEPTH_CHECK == 0)
        pay_for_depth(box, lua);
    if (budget_is_half_used(box))
        wits_errors_note_position(box, lua);
    if (box->call.crowded)
        make_room_or_stop(box, lua);
    /* An early first check moves none of the later ones. */
    if (counted != HOOK_INTERVAL)
        budget_check_after(box, lua, counted == 1 ? HOOK_INTERVAL - 1 : HOOK_INTERVAL);
}

/* The garbage collector is told too, because a small userdata may own a large copy. */
void wits_sandbox_pay_for_copy(lua_State *lua, size_t bytes)
{
    if (bytes >= 1024)
        lua_gc(lua, LUA_GCSTEP, (int)(bytes / 1024));
    wits_budget_charge(lua, bytes / BYTES_PER_INSTRUCTION);
}

void wits_sandbox_collect(sandbox *box)
{
    /* Lua takes its steps as scripts allocate. Scripts that have no room cannot, and would never get it back. */
    if (is_crowded(box))
        for (int i = 0; i < 16; i++)
            lua_gc(box->lua, LUA_GCSTEP, 0);
}
