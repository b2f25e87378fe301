// Libraries that few runs need. Each is loaded when it is first used, so that starting stays quick.
#pragma once
#include "avif_reading.h"
#include "http.h"
#include "qr.h"
#include "svg.h"
