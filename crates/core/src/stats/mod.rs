//! Statistics of the pipeline.
