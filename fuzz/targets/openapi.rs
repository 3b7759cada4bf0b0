//! Any document, however its references are tangled, is a catalog or an error.
#![no_main]

use contextfold::disclosure::{Catalog, CatalogSpec, import};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(connector) = import::import_openapi(text, "api", "openapi") {
        let spec = CatalogSpec { connectors: vec![connector], ..CatalogSpec::default() };
        let _ = Catalog::new(spec).map(|catalog| catalog.search("get", 5));
    }
});
