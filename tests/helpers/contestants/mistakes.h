// The mistakes to make are the program's arguments, or are defined before this text.
#include <cstdio>
#include <cstring>
#include <string>
#ifndef MISTAKES
#define MISTAKES ""
#endif
std::string chosen = " " MISTAKES " ";
void choose(int argc, char **argv) {
    for (int i = 1; i < argc; i++) chosen += std::string(argv[i]) + " ";
}
#define HAS(name) ([] { static bool is = chosen.find(" " name " ") != chosen.npos; return is; }())
