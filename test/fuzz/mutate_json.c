/* Mutates JSON as a tree. Changed bytes alone seldom leave valid JSON, and so would test little but jansson. */
#include <stdint.h>
#include <string.h>

#include <jansson.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other, size_t other_size,
                                 uint8_t *out, size_t most, unsigned seed);

static uint64_t state;

static size_t below(size_t bound)
{
    state = state * 6364136223846793005U + 1442695040888963407U;
    return bound ? (size_t)(state >> 33) % bound : 0;
}

static const char *any_key(json_t *object)
{
    void *at = json_object_iter(object);
    for (size_t skipped = below(json_object_size(object)); skipped > 0; skipped--)
        at = json_object_iter_next(object, at);
    return json_object_iter_key(at);
}

static json_t *odd_value(void)
{
    static const char values[] =
        "[null, true, false, 0, 1, -1, 2147483648, 9007199254740991, 9223372036854775807, 1e15, 1e308, 0.5, \"\", [],"
        " {}, \"unknown\", \"1ms\", \"9000y\", \"9e15\", \"a'`\\\"\\n${b}\\u00e9\\u2028*/\"]";
    json_t *all = json_loads(values, 0, NULL);
    json_t *value = json_incref(json_array_get(all, below(json_array_size(all))));
    json_decref(all);
    return value;
}

/* Returns a new reference to what replaces the value. */
static json_t *mutated(json_t *value)
{
    if (json_object_size(value) && below(30)) {
        const char *key = any_key(value);
        if (below(12))
            json_object_set_new(value, key, mutated(json_object_get(value, key)));
        else
            json_object_del(value, key);
        return json_incref(value);
    }
    if (json_array_size(value) && below(30)) {
        size_t at = below(json_array_size(value));
        if (!below(8))
            json_array_append_new(value, json_deep_copy(json_array_get(value, at)));
        if (below(8))
            json_array_set_new(value, at, mutated(json_array_get(value, at)));
        else
            json_array_remove(value, at);
        return json_incref(value);
    }
    uint8_t bytes[2048];
    size_t length = json_string_length(value);
    if (!length || length > sizeof bytes || !below(6))
        return odd_value();
    memcpy(bytes, json_string_value(value), length);
    json_t *changed = json_stringn((const char *)bytes, LLVMFuzzerMutate(bytes, length, sizeof bytes));
    return changed ? changed : odd_value();
}

/* Copies a part of `donor` to the same place in `value`. */
static void graft(json_t *value, json_t *donor)
{
    if (json_is_object(value) && json_object_size(donor)) {
        const char *key = any_key(donor);
        json_t *own = json_object_get(value, key);
        if ((json_is_object(own) || json_is_array(own)) && below(4))
            graft(own, json_object_get(donor, key));
        else
            json_object_set(value, key, json_object_get(donor, key));
    } else if (json_is_array(value) && json_array_size(donor)) {
        json_t *own = json_array_get(value, below(json_array_size(value)));
        json_t *part = json_array_get(donor, below(json_array_size(donor)));
        if (json_is_object(own) && below(2))
            graft(own, part);
        else
            json_array_append(value, part);
    }
}

/* Frees the value. Gives 0 if it does not fit. */
static size_t written(json_t *value, uint8_t *out, size_t most)
{
    size_t size = json_dumpb(value, (char *)out, most, JSON_COMPACT | JSON_ENCODE_ANY);
    json_decref(value);
    return size <= most ? size : 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed)
{
    state = seed;
    json_t *root = below(10) ? json_loadb((const char *)data, size, 0, NULL) : NULL;
    if (!root)
        return LLVMFuzzerMutate(data, size, most);
    json_t *changed = mutated(root);
    json_decref(root);
    return written(changed, data, most);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other, size_t other_size,
                                 uint8_t *out, size_t most, unsigned seed)
{
    state = seed;
    json_t *root = json_loadb((const char *)data, size, 0, NULL);
    json_t *donor = json_loadb((const char *)other, other_size, 0, NULL);
    graft(root, donor);
    json_decref(donor);
    return written(root, out, most);
}
