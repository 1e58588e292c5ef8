// Times a workload or a scenario file through the C ABI, as fight.rs does in Rust.

#include "support.h"

#include <inttypes.h>
#include <time.h>

static double now_ms(void) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

// A game would draw from the columns, so they are fetched each tick.
static void run(ManipleBattle *battle, unsigned long ticks) {
    for (unsigned long tick = 0; tick < ticks; tick++) {
        ManipleColumns columns;
        check(maniple_battle_step(battle));
        check(maniple_battle_columns(battle, &columns));
    }
}

int main(int argc, char **argv) {
    if (argc != 6) {
        fprintf(stderr, "usage: fight SCENARIO UNITS THREADS WARMUP TICKS\n");
        return EXIT_FAILURE;
    }
    unsigned long units = strtoul(argv[2], NULL, 10), ticks = strtoul(argv[5], NULL, 10);
    ManipleConfig config = {.seed = 7, .threads = (uint32_t)strtoul(argv[3], NULL, 10)};
    ManipleBattle *battle;
    if (strstr(argv[1], ".toml") != NULL) {
        ManipleText toml = read_file(argv[1]);
        check(maniple_battle_from_scenario(toml.data, toml.length, units, &config, &battle));
    } else {
        check(maniple_battle_from_workload(argv[1], units, &config, &battle));
    }

    run(battle, strtoul(argv[4], NULL, 10));
    double start = now_ms();
    run(battle, ticks);
    double tick_ms = (now_ms() - start) / (double)ticks;
    printf("%016" PRIx64 " %.4f\n", checksum_of(battle), tick_ms);
    check(maniple_battle_free(battle));
    return EXIT_SUCCESS;
}
