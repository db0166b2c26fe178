import pytest
from worlds.planar.scenes import FLOOR, MENAGERIE, planar, scene

from icone.errors import IconeError


def arm(joint='axis="0 1 0"', geom='size=".1"', rest="", option=""):
    body = f'<joint name="elbow" {joint}/><geom name="hand" {geom}/><site name="tip"/>'
    return scene(f'{FLOOR}<body pos="0 0 1">{body}</body>', option, rest)


@pytest.mark.parametrize(
    ("source", "named"),
    [
        (arm(joint='axis="1 0 0"'), "joint 'elbow': hinges must turn about y"),
        (arm(joint='type="slide" axis="0 1 1"'), "joint 'elbow'"),
        (arm(joint='type="ball"'), "joint 'elbow': it is a ball"),
        (arm(joint='axis="0 1 0" frictionloss="1"'), "joint 'elbow': its frictionloss"),
        (arm(geom='type="ellipsoid" size=".1 .2 .3"'), "geom 'hand': this ellipsoid"),
        (arm(geom='type="box" size=".1 .2 .3" euler="20 0 0"'), "geom 'hand': this box"),
        (arm(geom='size=".1" condim="6"'), "geom 'hand': it has rolling friction"),
        (arm(geom='size=".1" solimp=".9 .95 .001 .5 3"'), "geom 'hand': its solimp"),
        (arm(option='cone="elliptic"'), "the option cone"),
        (arm(option='gravity="0 1 0"'), "the option gravity"),
        (arm(rest='<option><flag limit="disable"/></option>'), "the flag limit"),
        (arm(rest='<tendon><fixed><joint joint="elbow" coef="1"/></fixed></tendon>'), "tendons"),
        (arm(rest='<equality><joint name="lock" joint1="elbow"/></equality>'), "equality 'lock'"),
        (arm(rest='<sensor><rangefinder name="eye" site="tip"/></sensor>'), "sensor 'eye'"),
        (arm(rest='<actuator><general site="tip"/></actuator>'), "actuator number 0"),
        (scene(FLOOR), "it has no joint"),
    ],
    ids=lambda value: "" if value.startswith("<") else value,
)
def test_what_it_cannot_simulate_is_named(source, named):
    with pytest.raises(IconeError, match=named) as caught:
        planar(source)
    assert "\n" not in str(caught.value)


def test_a_shape_that_touches_nothing_may_be_anything():
    ghost = 'type="ellipsoid" size=".1 .2 .3" contype="0" conaffinity="0"'
    assert planar(arm(geom=ghost)).start() is None


def test_a_field_that_it_would_ignore_cannot_be_varied():
    with pytest.raises(IconeError, match=r"cannot vary 'geom_solref'; valid: .*geom_size"):
        planar(MENAGERIE).vary("geom_solref")


def test_no_trial_may_leave_the_plane():
    engine = planar(MENAGERIE, 2)
    engine.joint_velocities[1, 1] = 0.1
    with pytest.raises(IconeError, match="joint 'root': it starts out of the x-z plane"):
        engine.start()

    engine = planar(MENAGERIE, 2)
    engine.vary("geom_pos")[1, engine.model.geom("step").id, 1] = 5
    with pytest.raises(IconeError, match="geom 'step': what it overlaps in y"):
        engine.start()
