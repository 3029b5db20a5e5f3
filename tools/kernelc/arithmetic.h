/* Python's arithmetic in C. Where Python would raise, or an int would outgrow 64 bits, a build with
 * CHECKED raises too. Any other build tests nothing, and its result there means nothing. */

#include <float.h>
#include <stdbool.h>
#include <stdint.h>

#if FLT_EVAL_METHOD != 0
#error "Doubles must be rounded after each operation. On 32-bit x86, add -msse2 -mfpmath=sse."
#endif

#define INLINE static inline __attribute__((always_inline))
#define TEXT(value) #value
#define LINE_TEXT(value) TEXT(value)
#define INT_LIMIT 0x1p63
#define EXACT_INT_LIMIT (1LL << 53)

#ifdef CHECKED
#define HERE __FILE__ ":" LINE_TEXT(__LINE__)
#define REQUIRE(test, fault) ((test) ? (void)0 : fail(fault, where))
static void fail(const char *fault, const char *where);
#define STORE(element, value) \
    if (((element) = (value)) != (value) && (value) == (value)) fail("the value does not fit", HERE)
#else
#define HERE 0
#define REQUIRE(test, fault) ((void)0)
#define STORE(element, value) (element) = (value)
#endif

typedef const char *Where;

INLINE int64_t array_index(int64_t index, int64_t size, Where where) {
    REQUIRE(-size <= index && index < size, "index out of range");
    return __builtin_expect(index < 0, 0) ? index + size : index;
}

INLINE bool in_range(int64_t counter, int64_t stop, int64_t step, Where where) {
    REQUIRE(step != 0, "a range's step is zero");
    return step > 0 ? counter < stop : counter > stop;
}

INLINE int64_t int_add(int64_t a, int64_t b, Where where) {
    REQUIRE(!__builtin_add_overflow(a, b, &(int64_t){0}), "overflow");
    return a + b;
}

INLINE int64_t int_subtract(int64_t a, int64_t b, Where where) {
    REQUIRE(!__builtin_sub_overflow(a, b, &(int64_t){0}), "overflow");
    return a - b;
}

INLINE int64_t int_multiply(int64_t a, int64_t b, Where where) {
    REQUIRE(!__builtin_mul_overflow(a, b, &(int64_t){0}), "overflow");
    return a * b;
}

/* C rounds a quotient toward zero, and Python down. Dividing by 0, or the least int by -1, would
 * also kill the process. */
INLINE int64_t int_divide(int64_t a, int64_t b, Where where) {
    REQUIRE(b != 0, "division by zero");
    if (b == 0 || b == -1) return int_multiply(a, b, where);
    return a / b - (a % b != 0 && (a ^ b) < 0);
}

INLINE int64_t int_modulo(int64_t a, int64_t b, Where where) {
    REQUIRE(b != 0, "division by zero");
    if (b == 0 || b == -1) return 0;
    if (__builtin_constant_p(b) && b > 0 && !(b & (b - 1))) return a & (b - 1);
    int64_t rest = a % b;
    return rest != 0 && (rest ^ b) < 0 ? rest + b : rest;
}

INLINE int64_t shift_right(int64_t a, int64_t bits, Where where) {
    REQUIRE(bits >= 0, "negative shift");
    return a >> ((uint64_t)bits < 63 ? bits : 63);
}

INLINE int64_t shift_left(int64_t a, int64_t bits, Where where) {
    int64_t result = (uint64_t)bits < 64 ? (int64_t)((uint64_t)a << bits) : 0;
    REQUIRE(shift_right(result, bits, where) == a, "overflow");
    return result;
}

INLINE int64_t int_abs(int64_t a, Where where) { return a < 0 ? int_subtract(0, a, where) : a; }
INLINE int64_t int_min(int64_t a, int64_t b) { return b < a ? b : a; }
INLINE int64_t int_max(int64_t a, int64_t b) { return b > a ? b : a; }

/* Python divides and compares larger ints exactly, and a double cannot. */
INLINE double int_to_float(int64_t a, Where where) {
    REQUIRE(-EXACT_INT_LIMIT <= a && a <= EXACT_INT_LIMIT, "the int is too large for a float");
    return (double)a;
}

INLINE double float_divide(double a, double b, Where where) {
    REQUIRE(b != 0, "division by zero");
    return a / b;
}

INLINE double square_root(double a, Where where) {
    REQUIRE(!(a < 0), "square root of a negative number");
    return __builtin_sqrt(a);
}

/* As in Python, and unlike fmin, the first wins a tie and any comparison with NaN. */
INLINE double float_min(double a, double b) { return b < a ? b : a; }
INLINE double float_max(double a, double b) { return b > a ? b : a; }
INLINE double float_abs(double a, Where where) { return __builtin_fabs(a); }

INLINE int64_t round_to_zero(double a, Where where) {
    REQUIRE(-INT_LIMIT <= a && a < INT_LIMIT, "overflow");
    return (int64_t)a;
}

/* floor() would be a call into libm on plain x86-64. */
INLINE int64_t round_down(double a, Where where) {
    int64_t whole = round_to_zero(a, where);
    return whole - (a < (double)whole);
}

INLINE int64_t round_up(double a, Where where) {
    int64_t whole = round_to_zero(a, where);
    return whole + (a > (double)whole);
}
