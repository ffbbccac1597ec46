/** What the samples share. None of it is part of Spanmint. */
@NullMarked
package dev.spanmint.samples.kit;

import org.jspecify.annotations.NullMarked;
