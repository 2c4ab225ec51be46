#include "bindings.h"

PYBIND11_MODULE(_core, module) {
  namespace python = gridreach::python;
  module.attr("__version__") = gridreach::Version();
  pybind11::register_exception<python::LimitError>(module, "LimitError", PyExc_RuntimeError).doc() =
      "The work is past one of gridreach's limits. The message names it.";
  python::BindResults(module);
  python::BindMap(module);
  python::BindIndex(module);
  python::BindLive(module);
  python::BindRoads(module);
}
