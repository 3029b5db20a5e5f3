/* From Python's objects to a kernel's arguments, and back. A reader returns false with an
 * exception set. */

#ifdef CHECKED
#include <setjmp.h>
/* Kernels hold the GIL and never call Python, so one of these is enough. */
static jmp_buf way_out;
#define GUARDED if (!setjmp(way_out))
static void fail(const char *fault, const char *where) {
    PyErr_Format(PyExc_RuntimeError, "%s: %s", where, fault);
    longjmp(way_out, 1);
}
#else
#define GUARDED
#endif

#define build_int PyLong_FromLongLong
#define build_float PyFloat_FromDouble
#define build_bool PyBool_FromLong

static bool has_count(Py_ssize_t given, Py_ssize_t wanted) {
    if (given != wanted) PyErr_Format(PyExc_TypeError, "the kernel needs %zd values", wanted);
    return given == wanted;
}

static bool read_int(PyObject *source, int64_t *value) {
    return (*value = PyLong_AsLongLong(source)) != -1 || !PyErr_Occurred();
}

static bool read_float(PyObject *source, double *value) {
    return (*value = PyFloat_AsDouble(source)) != -1 || !PyErr_Occurred();
}

static bool read_bool(PyObject *source, bool *value) {
    int truth = PyObject_IsTrue(source);
    *value = truth > 0;
    return truth >= 0;
}

/* On success the caller must release the view. */
static bool read_array(PyObject *source, Py_buffer *view, int64_t *shape, int dimensions,
                       Py_ssize_t item_size, const char *formats, const char *name) {
    if (PyObject_GetBuffer(source, view, PyBUF_C_CONTIGUOUS | PyBUF_FORMAT | PyBUF_WRITABLE))
        return false;
    while (*formats && *formats != view->format[0]) formats++;
    if (!*formats || view->dimensions != dimensions || view->item_size != item_size) {
        PyBuffer_Release(view);
        PyErr_Format(PyExc_TypeError, "the kernel needs an array of %s", name);
        return false;
    }
    for (int axis = 0; axis < dimensions; axis++) shape[axis] = view->shape[axis];
    return true;
}

#define READ_ARRAY(source, array, formats, name)                                           \
    (read_array(source, &views[held], array.shape, sizeof array.shape / sizeof(int64_t), \
                sizeof *array.data, formats, name) &&                                      \
     (array.data = views[held++].data, true))
