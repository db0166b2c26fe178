<?xml version="1.0"?>
<!-- A small quadruped, for docs/own-robot.md. Like most URDFs, it has no motors, floor or pose. -->
<robot name="dog">
  <link name="body">
    <inertial><mass value="3"/><inertia ixx="0.008" iyy="0.04" izz="0.046" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><geometry><box size="0.4 0.16 0.07"/></geometry></collision>
  </link>

  <joint name="fl_hip" type="revolute">
    <parent link="body"/><child link="fl_thigh"/><origin xyz="0.17 0.1 0"/>
    <axis xyz="0 1 0"/><limit lower="-1.2" upper="2" effort="6" velocity="15"/>
  </joint>
  <link name="fl_thigh">
    <inertial><origin xyz="0 0 -0.065"/><mass value="0.2"/><inertia ixx="3e-4" iyy="3e-4" izz="3e-5" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><origin xyz="0 0 -0.065"/><geometry><cylinder radius="0.016" length="0.13"/></geometry></collision>
  </link>
  <joint name="fl_knee" type="revolute">
    <parent link="fl_thigh"/><child link="fl_shin"/><origin xyz="0 0 -0.13"/>
    <axis xyz="0 1 0"/><limit lower="-2.6" upper="-0.3" effort="6" velocity="15"/>
  </joint>
  <link name="fl_shin">
    <inertial><origin xyz="0 0 -0.055"/><mass value="0.1"/><inertia ixx="1.5e-4" iyy="1.5e-4" izz="1e-5" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><origin xyz="0 0 -0.055"/><geometry><cylinder radius="0.01" length="0.11"/></geometry></collision>
  </link>
  <joint name="fl_ankle" type="fixed">
    <parent link="fl_shin"/><child link="fl_paw"/><origin xyz="0 0 -0.13"/>
  </joint>
  <link name="fl_paw">
    <inertial><mass value="0.03"/><inertia ixx="5e-6" iyy="5e-6" izz="5e-6" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><geometry><sphere radius="0.02"/></geometry></collision>
  </link>

  <joint name="fr_hip" type="revolute">
    <parent link="body"/><child link="fr_thigh"/><origin xyz="0.17 -0.1 0"/>
    <axis xyz="0 1 0"/><limit lower="-1.2" upper="2" effort="6" velocity="15"/>
  </joint>
  <link name="fr_thigh">
    <inertial><origin xyz="0 0 -0.065"/><mass value="0.2"/><inertia ixx="3e-4" iyy="3e-4" izz="3e-5" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><origin xyz="0 0 -0.065"/><geometry><cylinder radius="0.016" length="0.13"/></geometry></collision>
  </link>
  <joint name="fr_knee" type="revolute">
    <parent link="fr_thigh"/><child link="fr_shin"/><origin xyz="0 0 -0.13"/>
    <axis xyz="0 1 0"/><limit lower="-2.6" upper="-0.3" effort="6" velocity="15"/>
  </joint>
  <link name="fr_shin">
    <inertial><origin xyz="0 0 -0.055"/><mass value="0.1"/><inertia ixx="1.5e-4" iyy="1.5e-4" izz="1e-5" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><origin xyz="0 0 -0.055"/><geometry><cylinder radius="0.01" length="0.11"/></geometry></collision>
  </link>
  <joint name="fr_ankle" type="fixed">
    <parent link="fr_shin"/><child link="fr_paw"/><origin xyz="0 0 -0.13"/>
  </joint>
  <link name="fr_paw">
    <inertial><mass value="0.03"/><inertia ixx="5e-6" iyy="5e-6" izz="5e-6" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><geometry><sphere radius="0.02"/></geometry></collision>
  </link>

  <joint name="hl_hip" type="revolute">
    <parent link="body"/><child link="hl_thigh"/><origin xyz="-0.17 0.1 0"/>
    <axis xyz="0 1 0"/><limit lower="-1.2" upper="2" effort="6" velocity="15"/>
  </joint>
  <link name="hl_thigh">
    <inertial><origin xyz="0 0 -0.065"/><mass value="0.2"/><inertia ixx="3e-4" iyy="3e-4" izz="3e-5" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><origin xyz="0 0 -0.065"/><geometry><cylinder radius="0.016" length="0.13"/></geometry></collision>
  </link>
  <joint name="hl_knee" type="revolute">
    <parent link="hl_thigh"/><child link="hl_shin"/><origin xyz="0 0 -0.13"/>
    <axis xyz="0 1 0"/><limit lower="-2.6" upper="-0.3" effort="6" velocity="15"/>
  </joint>
  <link name="hl_shin">
    <inertial><origin xyz="0 0 -0.055"/><mass value="0.1"/><inertia ixx="1.5e-4" iyy="1.5e-4" izz="1e-5" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><origin xyz="0 0 -0.055"/><geometry><cylinder radius="0.01" length="0.11"/></geometry></collision>
  </link>
  <joint name="hl_ankle" type="fixed">
    <parent link="hl_shin"/><child link="hl_paw"/><origin xyz="0 0 -0.13"/>
  </joint>
  <link name="hl_paw">
    <inertial><mass value="0.03"/><inertia ixx="5e-6" iyy="5e-6" izz="5e-6" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><geometry><sphere radius="0.02"/></geometry></collision>
  </link>

  <joint name="hr_hip" type="revolute">
    <parent link="body"/><child link="hr_thigh"/><origin xyz="-0.17 -0.1 0"/>
    <axis xyz="0 1 0"/><limit lower="-1.2" upper="2" effort="6" velocity="15"/>
  </joint>
  <link name="hr_thigh">
    <inertial><origin xyz="0 0 -0.065"/><mass value="0.2"/><inertia ixx="3e-4" iyy="3e-4" izz="3e-5" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><origin xyz="0 0 -0.065"/><geometry><cylinder radius="0.016" length="0.13"/></geometry></collision>
  </link>
  <joint name="hr_knee" type="revolute">
    <parent link="hr_thigh"/><child link="hr_shin"/><origin xyz="0 0 -0.13"/>
    <axis xyz="0 1 0"/><limit lower="-2.6" upper="-0.3" effort="6" velocity="15"/>
  </joint>
  <link name="hr_shin">
    <inertial><origin xyz="0 0 -0.055"/><mass value="0.1"/><inertia ixx="1.5e-4" iyy="1.5e-4" izz="1e-5" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><origin xyz="0 0 -0.055"/><geometry><cylinder radius="0.01" length="0.11"/></geometry></collision>
  </link>
  <joint name="hr_ankle" type="fixed">
    <parent link="hr_shin"/><child link="hr_paw"/><origin xyz="0 0 -0.13"/>
  </joint>
  <link name="hr_paw">
    <inertial><mass value="0.03"/><inertia ixx="5e-6" iyy="5e-6" izz="5e-6" ixy="0" ixz="0" iyz="0"/></inertial>
    <collision><geometry><sphere radius="0.02"/></geometry></collision>
  </link>
</robot>
