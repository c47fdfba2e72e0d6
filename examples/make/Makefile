heights := $(wildcard ../../images/*_height.png)
normals := $(patsubst ../../images/%_height.png,baked/%_normal.dds,$(heights))

all: $(normals)

baked/%_normal.dds: ../../images/%_height.png
	normbake $< -o $@ --format bc5 --depth 2% --depfile $@.d

-include $(normals:=.d)
