#include "base/arena.h"

#include <setjmp.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK_BYTES = 32 * 1024 };

/* Tests make each allocation a block of its own, so that it can fail and AddressSanitizer sees an overrun. */
#if defined(HP_SEPARATE_ALLOCATIONS) || defined(__SANITIZE_ADDRESS__)
enum { SHARED_BELOW = 0 };
#else
enum { SHARED_BELOW = BLOCK_BYTES / 4 };
#endif

typedef struct block {
    struct block *next;
    alignas(max_align_t) char bytes[];
} block;

typedef struct deferred {
    struct deferred *next;
    void (*release)(void *);
    void *resource;
} deferred;

struct hp_arena {
    block *blocks;
    char *room;
    size_t room_left;
    deferred *deferred;
    jmp_buf *escape;
    hp_error error;
};

hp_arena *hp_arena_new(void)
{
    return calloc(1, sizeof(hp_arena));
}

void hp_arena_free(hp_arena *arena)
{
    if (!arena)
        return;
    for (deferred *item = arena->deferred; item; item = item->next)
        item->release(item->resource);
    while (arena->blocks) {
        block *next = arena->blocks->next;
        free(arena->blocks);
        arena->blocks = next;
    }
    free(arena);
}

const hp_error *hp_try(hp_arena *arena, void (*work)(hp_arena *, void *), void *context)
{
    jmp_buf here;
    jmp_buf *outer = arena->escape;
    arena->escape = &here;
    if (setjmp(here)) {
        arena->escape = outer;
        return &arena->error;
    }
    work(arena, context);
    arena->escape = outer;
    return NULL;
}

void hp_raise(hp_arena *arena, hp_error error)
{
    arena->error = error;
    longjmp(*arena->escape, 1);
}

void hp_out_of_memory(hp_arena *arena)
{
    hp_raise(arena, (hp_error){.status = HUDIPLAN_NO_MEMORY, .path = "", .cause = "out of memory", .mend = ""});
}

static char *add_block(hp_arena *arena, size_t size)
{
    block *fresh = malloc(sizeof(block) + size);
    if (!fresh)
        return NULL;
    fresh->next = arena->blocks;
    arena->blocks = fresh;
    return fresh->bytes;
}

static void *take(hp_arena *arena, size_t size)
{
    if (size + 1 > SHARED_BELOW)
        return add_block(arena, size);
    size = (size / alignof(max_align_t) + 1) * alignof(max_align_t);
    if (size > arena->room_left) {
        char *room = add_block(arena, BLOCK_BYTES);
        if (!room)
            return NULL;
        arena->room = room;
        arena->room_left = BLOCK_BYTES;
    }
    arena->room_left -= size;
    return arena->room + arena->room_left;
}

void *hp_alloc_raw(hp_arena *arena, size_t size)
{
    void *memory = size > SIZE_MAX / 2 ? NULL : take(arena, size);
    if (!memory)
        hp_out_of_memory(arena);
    return memory;
}

void *hp_alloc(hp_arena *arena, size_t count, size_t size)
{
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes))
        hp_out_of_memory(arena);
    return memset(hp_alloc_raw(arena, bytes), 0, bytes);
}

void hp_defer(hp_arena *arena, void (*release)(void *), void *resource)
{
    deferred *item = take(arena, sizeof(deferred));
    if (!item) {
        release(resource);
        hp_out_of_memory(arena);
    }
    *item = (deferred){arena->deferred, release, resource};
    arena->deferred = item;
}

void *hp_grow(hp_arena *arena, void *items, size_t count, size_t *capacity, size_t size)
{
    if (count < *capacity)
        return items;
    *capacity = count ? count * 2 : 4;
    void *larger = hp_alloc(arena, *capacity, size);
    return count ? memcpy(larger, items, count * size) : larger;
}
