#include "base/unicode.h"

#include "base/memory.h"

size_t nb_character_length(const char *character)
{
    const unsigned char *text = (const unsigned char *)character;
    static const uint32_t least[] = { 0, 0, 0x80, 0x800, 0x10000 };
    if (*text < 0x80)
        return 1;
    const size_t length = *text >= 0xF8 ? 0 : *text >= 0xF0 ? 4 : *text >= 0xE0 ? 3 : *text >= 0xC0 ? 2 : 0;
    uint32_t code = *text & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3FU);
    }
    return code >= least[length] && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF) ? length : 0;
}

char *nb_utf8_of_utf16(const uint8_t *units, size_t count, bool is_big_endian, nb_error *error)
{
    char *text = nb_allocate(count + 1, 3, error);
    uint32_t high_half = 0;
    for (size_t i = 0, size = 0; text && i < count; i++) {
        uint32_t code = (uint32_t)units[2 * i + !is_big_endian] << 8 | units[2 * i + is_big_endian];
        if (high_half && code >> 10 == 0x37)
            code = 0x10000 + (high_half % 1024 << 10 | code % 1024);
        high_half = code >> 10 == 0x36 ? code : 0;
        unsigned more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
        if (high_half)
            continue;
        text[size++] = (char)((more ? 0xFF80U >> more : 0) | code >> 6 * more);
        while (more-- > 0)
            text[size++] = (char)(0x80 | (code >> 6 * more & 0x3F));
    }
    return text;
}
