package dev.spanmint.kotlin

/** Spanmint's `@Flow` annotation, for a file that also uses `kotlinx.coroutines.flow.Flow`. */
public typealias Workflow = dev.spanmint.annotations.Flow
