/** A support agent for three tenants, with a budget for each turn. */
@NullMarked
package dev.spanmint.samples.tenants;

import org.jspecify.annotations.NullMarked;
