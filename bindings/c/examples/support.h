// What the examples and the tests share.

#ifndef MANIPLE_SUPPORT_H
#define MANIPLE_SUPPORT_H

#include <maniple.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// A game would log the message and carry on.
static inline void check(ManipleStatus status) {
    if (status != MANIPLE_STATUS_OK) {
        fprintf(stderr, "%s\n", maniple_last_error());
        exit(EXIT_FAILURE);
    }
}

static inline uint16_t find(const ManipleRules *rules, ManipleSort sort, const char *name) {
    uint16_t id;
    check(maniple_rules_find(rules, sort, name, &id));
    return id;
}

static inline uint64_t checksum_of(const ManipleBattle *battle) {
    uint64_t checksum;
    check(maniple_battle_checksum(battle, &checksum));
    return checksum;
}

// The text lasts until the next call.
static inline ManipleText read_file(const char *path) {
    static char text[1 << 20];
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    ManipleText whole = {text, fread(text, 1, sizeof text, file)};
    bool ended = feof(file) != 0;
    fclose(file);
    if (!ended) {
        fprintf(stderr, "%s: cannot read it all, or it is over a megabyte\n", path);
        exit(EXIT_FAILURE);
    }
    return whole;
}

#endif
