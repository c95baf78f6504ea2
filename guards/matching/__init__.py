"""Whether a registry's record is the work that a reference cites, and where the two differ.

`status.registry_status` is the way in. Below it:

    comparison   one reference against one record
    reading      a free-text reference, cut into fields with that record's help
    titles, names, venues, numbers   one field each
    work, identifiers, spelling      CSL-JSON and text, in the form that is compared
"""
