/* A pole on a cart, to be swung up. It speaks icone's protocol: see docs/simulators.md.
 *
 *     cc -O2 cart.c -o cart -lm
 *     ./cart                 on stdin and stdout, many trials at once
 *     ./cart --listen 7000   as a robot would: on a socket, one trial at a time
 */
#define _POSIX_C_SOURCE 200809L
#include <arpa/inet.h>
#include <math.h>
#include <netinet/tcp.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { BATCH = 4096, RUNNING = 0, ENDED = 1 };
static const double PI = 3.14159265358979323846, GRAVITY = 9.81, TRACK = 2.4, FORCE = 10.0;
static const double CART_MASS = 1.0, POLE_MASS = 0.1;

/* The messages, as they lie in memory on a little-endian machine. */
typedef struct { char word[4]; uint32_t rows; } Header;
typedef struct { double seed, dt, length; } Init;
typedef struct { double trial, force; } Step;
typedef struct { double status, sensors[5], fitness, position, height; } Data;

typedef struct { double dt, length, x, speed, angle, turning, fitness; } Cart;
static Cart carts[BATCH];

static void greet(FILE *out, unsigned batch) {
    fprintf(out,
            "ICONE 1 {\"sensors\": [\"cart/position\", \"cart/speed\", \"pole/sine\", "
            "\"pole/cosine\", \"pole/turning\"], \"motors\": [\"force\"], "
            "\"values\": [\"fitness\", \"position\", \"height\"], "
            "\"parameters\": {\"length\": 1.0}, \"batch\": %u}\n",
            batch);
}

/* All that is random in a trial comes from its seed. */
static void start(Cart *cart, Init init) {
    double chance = (uint32_t)((uint32_t)init.seed * 2654435761u) / 4294967296.0;
    *cart = (Cart){.dt = init.dt, .length = init.length, .angle = PI + 0.4 * (chance - 0.5)};
}

static void advance(Cart *cart, double force) {
    double sine = sin(cart->angle), cosine = cos(cart->angle);
    double half = cart->length / 2, mass = CART_MASS + POLE_MASS;
    double push = (force + POLE_MASS * half * cart->turning * cart->turning * sine) / mass;
    double spin = (GRAVITY * sine - cosine * push)
                / (half * (4.0 / 3 - POLE_MASS * cosine * cosine / mass));
    cart->speed += cart->dt * (push - POLE_MASS * half * spin * cosine / mass);
    cart->turning += cart->dt * spin;
    cart->x += cart->dt * cart->speed;
    cart->angle += cart->dt * cart->turning;
}

static void report(Cart *cart, double elapsed, FILE *out) {
    double cosine = cos(cart->angle), height = (1 + cosine) / 2;
    cart->fitness += elapsed * height;
    Data data = {
        fabs(cart->x) > TRACK ? ENDED : RUNNING,
        {cart->x / TRACK, cart->speed / 5, sin(cart->angle), cosine, cart->turning / 10},
        cart->fitness, cart->x, height,
    };
    fwrite(&data, sizeof data, 1, out);
}

/* Answers each message, until icone closes its end. */
static void serve(FILE *in, FILE *out, unsigned batch) {
    Header header;
    greet(out, batch);
    while (fflush(out) == 0 && fread(&header, sizeof header, 1, in) == 1) {
        int starting = memcmp(header.word, "INIT", 4) == 0;
        if (header.rows > batch) {
            fprintf(out, "FAIL at most %u trials fit\n", batch);
            return;
        }
        fwrite(&(Header){{'D', 'A', 'T', 'A'}, header.rows}, sizeof header, 1, out);
        /* STOP has no rows. A robot would switch its motors off here. */
        for (uint32_t row = 0; row < header.rows; row++) {
            Init init;
            Step step;
            if (starting) {
                if (fread(&init, sizeof init, 1, in) != 1) return;
                start(&carts[row], init);
                report(&carts[row], 0, out);
            } else {
                if (fread(&step, sizeof step, 1, in) != 1) return;
                if (!(step.trial >= 0 && step.trial < batch)) return;
                Cart *cart = &carts[(int)step.trial];
                advance(cart, FORCE * step.force);
                report(cart, cart->dt, out);
            }
        }
    }
}

static int listen_at(int port) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons((uint16_t)port)};
    socklen_t size = sizeof address;
    int on = 1, server = socket(AF_INET, SOCK_STREAM, 0);
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    setsockopt(server, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    if (bind(server, (struct sockaddr *)&address, size) || listen(server, 64)
        || getsockname(server, (struct sockaddr *)&address, &size)) {
        perror("cart");
        return 1;
    }
    fprintf(stderr, "listening at 127.0.0.1:%d\n", ntohs(address.sin_port));
    signal(SIGPIPE, SIG_IGN);
    for (int client; (client = accept(server, NULL, NULL)) >= 0;) {
        FILE *in = fdopen(client, "rb"), *out = fdopen(dup(client), "wb");
        setsockopt(client, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
        serve(in, out, 1);
        fclose(out);
        fclose(in);
    }
    return 1;
}

int main(int count, char **arguments) {
    static char input[1 << 16], output[1 << 16];
    if (count == 3 && strcmp(arguments[1], "--listen") == 0) return listen_at(atoi(arguments[2]));
    /* Large buffers, so that a message takes few system calls. */
    setvbuf(stdin, input, _IOFBF, sizeof input);
    setvbuf(stdout, output, _IOFBF, sizeof output);
    serve(stdin, stdout, BATCH);
    return 0;
}
