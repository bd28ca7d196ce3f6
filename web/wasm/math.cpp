// The browser has these already, so the module leaves out the C library's and their tables.

#define FROM_MATH(name) __attribute__((import_module("Math"), import_name(#name))) math_##name

#define UNARY(name)                                \
    double FROM_MATH(name)(double);                \
    extern "C" double name(double x) {             \
        return math_##name(x);                     \
    }                                              \
    extern "C" float name##f(float x) {            \
        return static_cast<float>(math_##name(x)); \
    }

#define BINARY(name)                                  \
    double FROM_MATH(name)(double, double);           \
    extern "C" double name(double x, double y) {      \
        return math_##name(x, y);                     \
    }                                                 \
    extern "C" float name##f(float x, float y) {      \
        return static_cast<float>(math_##name(x, y)); \
    }

UNARY(sin)
UNARY(cos)
UNARY(tan)
UNARY(atan)
UNARY(exp)
UNARY(expm1)
UNARY(log)
UNARY(log2)
UNARY(log10)
UNARY(log1p)
UNARY(tanh)
UNARY(cbrt)
BINARY(atan2)
BINARY(pow)

extern "C" double exp2(double x) {
    return math_pow(2, x);
}

extern "C" float exp2f(float x) {
    return powf(2, x);
}
