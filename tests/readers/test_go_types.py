import pytest

from kubetypes.graph.release_tables import go_fields, is_within
from kubetypes.readers.go_types import GoTypes
from tests.support.upstream import MIRROR

PAINTS = """\
package v1

// +enum
type Colour string

const (
	// Red is first.
	Red Colour = "red"

	Green    = Colour("green")
	Untyped  = "untyped"
	Infrared Colour = "" // It cannot be seen.
)

const Blue Colour = "blue"

type Coat struct {
	Colour Colour `json:"colour,omitempty" protobuf:"bytes,1,opt,name=colour"`
	Name   string `json:"name,omitempty"`
}
"""
TOYS = """\
/*
type Ghost struct {
	Name string `json:"name"`
}
*/

package v1beta1

import (
	paints "k8s.io/api/paints/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/types"
)

// +enum
type Trim string

const TrimRed = Trim(paints.Red)

type Shade = paints.Colour

// Free has a constant, but is no +enum.
type Free string

const Anything Free = "anything"

type Empty struct{}

// +k8s:prerelease-lifecycle-gen:introduced=1.8

// Toy has its markers in a comment of their own.
type Toy struct {
	paints.Coat `json:",inline"`
	// It hides the embedded one.
	Name *string `json:"name,omitempty"`

	Count   int32             `json:"count,omitempty"`
	Always  bool              `json:"always"`
	UID     types.UID         `json:"uid,omitempty"`
	Weight  resource.Quantity `json:"weight,omitempty"`
	Part    Empty             `json:"part,omitempty"`
	Trims   []Trim            `json:"trims,omitempty"`
	ByTrim  map[Trim]string   `json:"byTrim,omitempty"`
	Shades  map[string]Shade  `protobuf:"bytes,9" json:"shades,omitempty"`
	Free    Free              `json:"free,omitempty"`
	Private string            `json:"-"`
	// Old string `json:"old"`
}

func (t *Toy) Size() int {
	const local = "no"
	return 0
}

// +k8s:prerelease-lifecycle-gen:introduced=1.8
// +k8s:prerelease-lifecycle-gen:deprecated=1.9
// +k8s:prerelease-lifecycle-gen:replacement=toys.k8s.io,v1,Doll
type Puppet Toy
"""
COLOURS = ["", "blue", "green", "red"]
TYPES = GoTypes(
    {
        "k8s.io/api/toys/v1beta1/types.go": TOYS.encode(),
        "k8s.io/api/paints/v1/types.go": PAINTS.encode(),
    }
)


def test_fields_zeros_and_enums():
    structs = TYPES.structs()
    assert structs.keys() == {
        "paints.v1.Coat",
        "toys.v1beta1.Toy",
        "toys.v1beta1.Puppet",
    }
    assert structs["toys.v1beta1.Toy"] == {
        "colour": (True, COLOURS),
        "name": (False, []),
        "count": (True, []),
        "always": (False, []),
        "uid": (True, []),
        "weight": (False, []),
        "part": (False, []),
        "trims": (True, ["red"]),
        "byTrim": (True, []),
        "shades": (True, COLOURS),
        "free": (True, []),
    }


def test_a_beta_is_deprecated_after_three_releases_unless_it_says_otherwise():
    assert TYPES.lifecycle("toys.v1beta1.Toy") == ("1.11", "1.14", "")
    doll = "toys.k8s.io/v1 Doll"
    assert TYPES.lifecycle("toys.v1beta1.Puppet") == ("1.9", "1.12", doll)
    assert not any(TYPES.lifecycle("paints.v1.Coat"))


@pytest.mark.upstream
@pytest.mark.parametrize("minor", [35, 36, 37])
def test_it_gives_the_tables_rows(minor):
    release, tag = f"1.{minor}", f"v0.{minor}.0"
    paths = MIRROR.glob(f"kubernetes/*/{tag}/**/types*.go")
    found = GoTypes({path.as_posix(): path.read_bytes() for path in paths}).structs()
    expected = {}
    for id_, rows in go_fields().items():
        for wire, row in rows.items():
            if is_within(release, row.first, row.last):
                facts = row.zero == "unset", row.values(release)
                expected.setdefault(id_, {})[wire] = facts
    if (
        minor == 35
    ):  # It marks AddressType as an enum only in the version that it serves.
        expected["discovery.v1beta1.EndpointSlice"]["addressType"] = False, []
    assert found == expected
