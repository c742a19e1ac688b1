/* A plain entry for the standard rules, in standard C. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

struct hand {
    const char *name;
    int total, high_aces, cards;
};

static int shoe[260], left;

static void deal(struct hand *hand) {
    int at = rand() % left, card = shoe[at];
    shoe[at] = shoe[--left];
    printf("%s got [%d]\n", hand->name, card);
    hand->total += card;
    hand->high_aces += card == 11;
    hand->cards++;
    if (hand->total > 21 && hand->high_aces) {
        hand->total -= 10;
        hand->high_aces--;
    }
}

static char reply(void) {
    char line[8];
    /* A prompt with no newline may otherwise stay in the buffer during the wait. */
    fflush(stdout);
    if (!fgets(line, sizeof line, stdin)) exit(0);
    return line[0];
}

static int should_stay(struct hand you, int upcard) {
    if (you.high_aces) return you.total > (upcard > 8 ? 18 : 17);
    return you.total > (upcard > 6 ? 16 : upcard > 3 ? 11 : 12);
}

static const char *play_round(void) {
    struct hand you = {"You", 0, 0, 0}, dealer = {"Dealer", 0, 0, 0};
    for (left = 0; left < 260; left++) shoe[left] = left % 13 > 9 ? 10 : left % 13 + 2;
    deal(&you);
    deal(&dealer);
    while (you.total < 21) {
        printf("Suggested: %s\n[s]tay\n[h]it\n", should_stay(you, dealer.total) ? "Stay" : "Hit");
        if (reply() == 's') break;
        deal(&you);
    }
    if (you.total > 21) return "You busted. You lost.";
    if (you.total == 21 && you.cards == 2) return "Blackjack. You won.";
    while (dealer.total < 17) deal(&dealer);
    if (dealer.total > 21) return "Dealer busted. You won.";
    if (you.total == dealer.total) return "You tied.";
    return you.total > dealer.total ? "You won." : "You lost.";
}

int main(void) {
    srand((unsigned)time(NULL));
    for (;;) {
        printf("%s\nAnother round? [y/n]: ", play_round());
        if (reply() == 'n') return 0;
        puts("Next round:");
    }
}
