// ICU, behind headers that include none of its own. Foundation has another version of ICU, and a
// program that imports both would meet two definitions of its types.
#include "calendars.h"
#include "constants.h"
#include "dates.h"
#include "decimal.h"
#include "letters.h"
#include "numbers.h"
#include "text.h"
