/* What a C compiler cannot know of the code that mypyc writes. setup.py puts it at the top. */
#include <CPy.h>

#ifdef __GNUC__

/* For code that runs too seldom to be worth the compiler's time. */
#ifdef __clang__
#define UNHURRIED __attribute__((optnone))
#else
#define UNHURRIED __attribute__((optimize("O0")))
#endif

/* It follows each call that returns an i64. Unless it is known to change nothing, all that was in
   registers must be read again. */
PyAPI_FUNC(PyObject *) PyErr_Occurred(void) __attribute__((pure));

/* Whatever gains a reference has one already, so to take one and drop it again frees nothing. */
static inline __attribute__((always_inline)) PyObject *alive(PyObject *object) {
    if (Py_REFCNT(object) < 1) __builtin_unreachable();
    return object;
}

#else
#define UNHURRIED
#define alive(object) (object)
#endif
