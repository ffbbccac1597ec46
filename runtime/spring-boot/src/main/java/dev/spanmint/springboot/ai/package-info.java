/** Gives Spring AI's calls Spanmint's spans. Nothing here is for applications to call. */
@NullMarked
package dev.spanmint.springboot.ai;

import org.jspecify.annotations.NullMarked;
