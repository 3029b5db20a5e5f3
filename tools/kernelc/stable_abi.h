/* The part of CPython's stable ABI (3.11 and later) that the extension uses. It is declared here
 * because a system's Python often comes without Python.h. */

#ifdef _WIN32
#define IMPORT extern __declspec(dllimport)
#define EXPORT __declspec(dllexport)
#else
#define IMPORT extern
#define EXPORT __attribute__((visibility("default")))
#endif

#define PYTHON_ABI_VERSION 3
#define METH_FASTCALL 0x80
#define PyBUF_WRITABLE 0x01
#define PyBUF_FORMAT 0x04
#define PyBUF_C_CONTIGUOUS 0x38

typedef intptr_t Py_ssize_t;

typedef struct {
    Py_ssize_t references;
    void *type;
} PyObject;

typedef struct {
    void *data;
    PyObject *owner;
    Py_ssize_t bytes, item_size;
    int is_read_only, dimensions;
    char *format;
    Py_ssize_t *shape, *strides, *suboffsets;
    void *internal;
} Py_buffer;

typedef struct {
    const char *name;
    PyObject *(*function)(PyObject *, PyObject *const *, Py_ssize_t);
    int flags;
    const char *doc;
} PyMethodDef;

typedef struct {
    PyObject base;
    void *init;
    Py_ssize_t index;
    PyObject *copy;
    const char *name, *doc;
    Py_ssize_t size;
    PyMethodDef *methods;
    void *slots, *traverse, *clear, *free;
} PyModuleDef;

IMPORT PyObject *PyExc_RuntimeError, *PyExc_TypeError;
IMPORT PyObject *PyModule_Create2(PyModuleDef *, int);
IMPORT int PyModule_AddStringConstant(PyObject *, const char *, const char *);
IMPORT PyObject *PyErr_Format(PyObject *, const char *, ...);
IMPORT PyObject *PyErr_Occurred(void);
IMPORT int PyObject_GetBuffer(PyObject *, Py_buffer *, int);
IMPORT void PyBuffer_Release(Py_buffer *);
IMPORT int PyObject_IsTrue(PyObject *);
IMPORT long long PyLong_AsLongLong(PyObject *);
IMPORT double PyFloat_AsDouble(PyObject *);
IMPORT Py_ssize_t PyTuple_Size(PyObject *);
IMPORT PyObject *PyTuple_GetItem(PyObject *, Py_ssize_t);
IMPORT PyObject *PyBool_FromLong(long);
IMPORT PyObject *PyLong_FromLongLong(long long);
IMPORT PyObject *PyFloat_FromDouble(double);
IMPORT PyObject *Py_BuildValue(const char *, ...);
